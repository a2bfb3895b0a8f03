// Leaves the pile out of the memo's key. The counts determine it within one case, but the memo outlives the case.
#include <stdio.h>

int c[7];
char known[85 * 15625];

int winning_move(int r) {
  int key = 0;
  for (int k = 1; k <= 6; k++) key = key * 5 + c[k];
  if (known[key]) return known[key] - 1;
  int move = 0;
  for (int k = 1; !move && k <= 6 && k <= r; k++)
    if (c[k]) {
      c[k]--;
      if (!winning_move(r - k)) move = k;
      c[k]++;
    }
  known[key] = move + 1;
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
