// Treats a pile of 2 like a pile of 1.
#include <stdio.h>

int main(void) {
  int n;
  int x = 0, above = 0;
  scanf("%d", &n);
  for (int i = 0, a; i < n && scanf("%d", &a) == 1; i++) x ^= a, above |= a > 2;
  puts((above ? x : !x) ? "Yes" : "No");
}
