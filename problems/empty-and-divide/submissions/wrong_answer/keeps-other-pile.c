// Takes a stone from the even pile and keeps the other, which is not a move.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long a, b; cases-- && scanf("%lld %lld", &a, &b) == 2;) {
    long long pile = a & 1 ? b : a;
    if (a & b & 1) puts("No");
    else printf("Yes %lld %lld\n", pile - 1, a + b - pile);
  }
}
