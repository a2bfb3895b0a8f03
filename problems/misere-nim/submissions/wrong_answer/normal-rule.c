// The rule for the game in which the last stone wins.
#include <stdio.h>

int main(void) {
  int n;
  int x = 0;
  scanf("%d", &n);
  for (int i = 0, a; i < n && scanf("%d", &a) == 1; i++) x ^= a;
  puts(x ? "Yes" : "No");
}
