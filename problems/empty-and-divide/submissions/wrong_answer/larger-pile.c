// Splits the larger pile, even if it is odd.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long a, b; cases-- && scanf("%lld %lld", &a, &b) == 2;) {
    long long pile = a > b ? a : b;
    if (a & b & 1) puts("No");
    else printf("Yes 1 %lld\n", pile - 1);
  }
}
