// Overlooks what an O in the middle of 14 cells does.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    if (n % 2) puts(n >= 7 ? "First" : "Draw");
    else puts(n >= 14 ? "Second" : "Draw");
  }
}
