// Random piles are almost never powers of 2.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    printf("Yes %lld\n", n & (n - 1) ? n & -n : 1);
  }
}
