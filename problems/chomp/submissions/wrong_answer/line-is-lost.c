// Treats a single row or column as lost.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (unsigned long long r, c; cases-- && scanf("%llu %llu", &r, &c) == 2;)
    puts(r == 1 || c == 1 ? "No" : "Yes");
}
