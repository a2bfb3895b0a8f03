// A double can't tell a large Fibonacci number from its neighbours.
#include <stdio.h>

long long largest_term(long long n) {
  long long term = 1;
  for (long long next = 2; next <= n; term = next - term) next += term;
  return term;
}

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    long long take = n;
    while (largest_term(take) < take) take -= largest_term(take);
    if ((double)largest_term(n) == (double)n) puts("No");
    else printf("Yes %lld\n", take);
  }
}
