// Taking one stone is legal, but loses from an even pile.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    if (!(n & (n - 1))) puts("No");
    else puts("Yes 1");
  }
}
