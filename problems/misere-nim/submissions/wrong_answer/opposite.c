// The opposite of Nim's answer, whatever the piles.
#include <stdio.h>

int main(void) {
  int n;
  int x = 0;
  scanf("%d", &n);
  for (int i = 0, a; i < n && scanf("%d", &a) == 1; i++) x ^= a;
  puts(!x ? "Yes" : "No");
}
