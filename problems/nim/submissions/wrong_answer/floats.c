// A float can't tell large piles apart.
#include <stdio.h>

int main(void) {
  int n;
  int x = 0;
  scanf("%d", &n);
  for (float a; n-- && scanf("%f", &a) == 1;) x ^= (int)a;
  puts(x ? "Yes" : "No");
}
