// Leaves the nearest Fibonacci number, even if the opponent can take it whole.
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
    if (largest_term(n) == n) puts("No");
    else printf("Yes %lld\n", n - largest_term(n));
  }
}
