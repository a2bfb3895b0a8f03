// Keeps the lowest bit in 32 bits.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    unsigned lowest = n & -n;
    if (!(n & (n - 1))) puts("No");
    else printf("Yes %u\n", lowest);
  }
}
