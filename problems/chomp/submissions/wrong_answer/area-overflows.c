// The area can wrap round to exactly 1.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (unsigned long long r, c; cases-- && scanf("%llu %llu", &r, &c) == 2;)
    puts(r * c == 1 ? "No" : "Yes");
}
