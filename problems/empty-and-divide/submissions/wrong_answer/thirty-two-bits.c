// Keeps the pile in 32 bits.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long a, b; cases-- && scanf("%lld %lld", &a, &b) == 2;) {
    unsigned pile = a & 1 ? b : a;
    if (a & b & 1) puts("No");
    else printf("Yes 1 %u\n", pile - 1);
  }
}
