// Searches each position again whenever it comes up.
#include <stdio.h>

int c[7];

int winning_move(int r) {
  int move = 0;
  for (int k = 1; !move && k <= 6 && k <= r; k++)
    if (c[k]) {
      c[k]--;
      if (!winning_move(r - k)) move = k;
      c[k]++;
    }
  return move;
}

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (int r; cases-- && scanf("%d", &r) == 1;) {
    for (int k = 1; k <= 6; k++) scanf("%d", &c[k]);
    int k = winning_move(r);
    if (k) printf("Yes %d\n", k);
    else puts("No");
  }
}
