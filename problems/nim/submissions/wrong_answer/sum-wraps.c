// Spots an empty board by a 32-bit sum.
#include <stdio.h>

int main(void) {
  int n;
  unsigned x = 0, sum = 0;
  scanf("%d", &n);
  for (unsigned a; n-- && scanf("%u", &a) == 1;) x ^= a, sum += a;
  puts(sum && x ? "Yes" : "No");
}
