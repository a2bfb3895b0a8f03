// Lets the first move take the whole pile.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    printf("Yes %lld\n", n & -n);
  }
}
