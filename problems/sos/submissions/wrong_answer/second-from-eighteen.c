// Treats 16 cells as a draw.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    if (n % 2) puts(n >= 7 ? "First" : "Draw");
    else puts(n >= 18 ? "Second" : "Draw");
  }
}
