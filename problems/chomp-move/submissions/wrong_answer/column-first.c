// Prints the column before the row.
#include <stdio.h>

char known[1 << 20];

// 10 * row + column, from 0, or -1 if the shape is lost.
int winning_move(const int *w) {
  int key = 0;
  for (int row = 0; row < 10; row++) key |= 1 << (w[row] + 9 - row);
  if (known[key]) return known[key] - 2;
  int move = -1;
  for (int column = 0; move < 0 && column < w[0]; column++)
    for (int row = !column; move < 0 && row < 10 && column < w[row]; row++) {
      int left[10];
      for (int i = 0; i < 10; i++) left[i] = i >= row && w[i] > column ? column : w[i];
      if (winning_move(left) < 0) move = 10 * row + column;
    }
  known[key] = move + 2;
  return move;
}

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (int h; cases-- && scanf("%d", &h) == 1;) {
    int w[10] = {0};
    for (int row = 0; row < h; row++) scanf("%d", &w[row]);
    int move = winning_move(w);
    if (move < 0) puts("No");
    else printf("Yes %d %d\n", move % 10 + 1, move / 10 + 1);
  }
}
