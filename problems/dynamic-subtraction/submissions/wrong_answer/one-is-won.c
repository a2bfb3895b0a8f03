// Forgets that 1 is a power of 2.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    if (n > 1 && !(n & (n - 1))) puts("No");
    else printf("Yes %lld\n", n & -n);
  }
}
