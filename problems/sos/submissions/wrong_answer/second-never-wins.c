// Guesses the rule from a search of up to 14 cells.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    puts(n % 2 && n >= 7 ? "First" : "Draw");
  }
}
