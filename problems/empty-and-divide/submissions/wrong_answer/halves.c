// Halving is legal, but loses when the halves are even.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long a, b; cases-- && scanf("%lld %lld", &a, &b) == 2;) {
    long long pile = a & 1 ? b : a;
    if (a & b & 1) puts("No");
    else printf("Yes %lld %lld\n", pile / 2, pile / 2);
  }
}
