// The accumulator is too narrow.
#include <stdio.h>

int main(void) {
  int n;
  unsigned short x = 0;
  scanf("%d", &n);
  for (int a; n-- && scanf("%d", &a) == 1;) x ^= a;
  puts(x ? "Yes" : "No");
}
