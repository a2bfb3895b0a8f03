// A double can't tell a large power of 2 from its neighbours.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    double power = 1;
    while (power < n) power *= 2;
    if (power == n) puts("No");
    else printf("Yes %lld\n", n & -n);
  }
}
