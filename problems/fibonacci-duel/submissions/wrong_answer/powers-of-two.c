// The rule for the game in which a move takes at most the previous amount.
#include <stdio.h>

int main(void) {
  setbuf(stdout, NULL);
  int n;
  scanf("%d", &n);
  int mine = (n & (n - 1)) != 0;
  puts(mine ? "First" : "Second");
  for (int take; n > 0; n -= take, mine = !mine) {
    if (mine) printf("%d\n", take = n & -n);
    else if (scanf("%d", &take) != 1) break;
  }
}
