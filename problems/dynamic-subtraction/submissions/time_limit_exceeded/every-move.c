// Tries the moves one by one until one wins.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    long long take = 1;
    if (n & (n - 1))
      while (((n - take) & (take - n)) <= take) take++;
    if (!(n & (n - 1))) puts("No");
    else printf("Yes %lld\n", take);
  }
}
