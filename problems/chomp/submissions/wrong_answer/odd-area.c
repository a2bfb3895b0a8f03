// Counts cells, as if each move took one.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (unsigned long long r, c; cases-- && scanf("%llu %llu", &r, &c) == 2;)
    puts(r % 2 && c % 2 ? "No" : "Yes");
}
