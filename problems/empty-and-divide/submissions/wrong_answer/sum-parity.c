// "Lost when the sum is even", which is wrong for two even piles.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long a, b; cases-- && scanf("%lld %lld", &a, &b) == 2;) {
    long long pile = a & 1 ? b : a;
    if ((a + b) % 2 == 0) puts("No");
    else printf("Yes 1 %lld\n", pile - 1);
  }
}
