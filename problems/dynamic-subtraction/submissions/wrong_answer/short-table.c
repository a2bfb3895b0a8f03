// Knows the powers of 2 only up to 2^58.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    int lost = 0;
    for (int bit = 0; bit < 59; bit++) lost |= n == 1LL << bit;
    if (lost) puts("No");
    else printf("Yes %lld\n", n & -n);
  }
}
