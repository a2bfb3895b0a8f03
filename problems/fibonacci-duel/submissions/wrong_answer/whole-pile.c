// Lets the first move take the whole pile.
#include <stdio.h>

int main(void) {
  setbuf(stdout, NULL);
  int n;
  scanf("%d", &n);
  int mine = 1;
  puts(mine ? "First" : "Second");
  for (int take; n > 0; n -= take, mine = !mine) {
    if (mine) printf("%d\n", take = n);
    else if (scanf("%d", &take) != 1) break;
  }
}
