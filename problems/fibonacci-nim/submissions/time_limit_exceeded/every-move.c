// Tries the moves one by one until one wins.
#include <stdio.h>

long long smallest_term(long long n) {
  long long term = 1, next = 2;
  for (; next <= n; term = next - term) next += term;
  for (; term != n; term = next - term, next -= term)
    if (term < n) n -= term;
  return term;
}

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    long long take = 1;
    if (smallest_term(n) < n)
      while (smallest_term(n - take) <= 2 * take) take++;
    if (smallest_term(n) == n) puts("No");
    else printf("Yes %lld\n", take);
  }
}
