// "Lost only when there is no move".
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long a, b; cases-- && scanf("%lld %lld", &a, &b) == 2;) {
    long long pile = a & 1 ? b : a;
    if (a == 1 && b == 1) puts("No");
    else printf("Yes 1 %lld\n", pile - 1);
  }
}
