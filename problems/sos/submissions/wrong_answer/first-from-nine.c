// Treats 7 cells as a draw.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    if (n % 2) puts(n >= 9 ? "First" : "Draw");
    else puts(n >= 16 ? "Second" : "Draw");
  }
}
