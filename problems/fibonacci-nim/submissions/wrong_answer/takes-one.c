// Taking one stone is legal, but often loses.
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
    puts(largest_term(n) == n ? "No" : "Yes 1");
  }
}
