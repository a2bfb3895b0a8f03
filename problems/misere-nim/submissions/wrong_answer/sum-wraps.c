// Spots piles of one stone by a 32-bit sum.
#include <stdio.h>

int main(void) {
  int n;
  unsigned x = 0, sum = 0;
  scanf("%d", &n);
  for (int i = 0, a; i < n && scanf("%d", &a) == 1; i++) x ^= a, sum += a;
  puts((sum == n ? !x : x) ? "Yes" : "No");
}
