// Treats piles of one stone as won, however many there are.
#include <stdio.h>

int main(void) {
  int n;
  int x = 0, above = 0;
  scanf("%d", &n);
  for (int i = 0, a; i < n && scanf("%d", &a) == 1; i++) x ^= a, above |= a > 1;
  puts(!above || x ? "Yes" : "No");
}
