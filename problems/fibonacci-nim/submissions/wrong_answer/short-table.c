// Knows the Fibonacci numbers only up to half of 10^18.
#include <stdio.h>

long long largest_term(long long n) {
  long long term = 1;
  for (long long next = 2; next <= n && next < 500000000000000000; term = next - term) next += term;
  return term;
}

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    long long take = n;
    while (largest_term(take) < take) take -= largest_term(take);
    if (take == n) puts("No");
    else printf("Yes %lld\n", take);
  }
}
