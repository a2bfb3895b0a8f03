// Inverts the answer when any pile is 1, instead of when all are.
#include <stdio.h>

int main(void) {
  int n;
  int x = 0, one = 0;
  scanf("%d", &n);
  for (int i = 0, a; i < n && scanf("%d", &a) == 1; i++) x ^= a, one |= a == 1;
  puts((one ? !x : x) ? "Yes" : "No");
}
