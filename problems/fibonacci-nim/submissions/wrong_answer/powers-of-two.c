// The rule for the game in which a move takes at most the previous amount.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    if (!(n & (n - 1))) puts("No");
    else printf("Yes %lld\n", n & -n);
  }
}
