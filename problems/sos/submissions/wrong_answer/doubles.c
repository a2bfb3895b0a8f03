// A double loses the parity of a large number.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    long long rounded = (double)n;
    if (rounded % 2) puts(rounded >= 7 ? "First" : "Draw");
    else puts(rounded >= 16 ? "Second" : "Draw");
  }
}
