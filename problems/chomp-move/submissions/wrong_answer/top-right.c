// Misreads strategy stealing: the top-right cell is legal, but seldom wins.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (int h, w[10]; cases-- && scanf("%d", &h) == 1;) {
    for (int row = 0; row < h; row++) scanf("%d", &w[row]);
    if (h == 1 && w[0] == 1) puts("No");
    else printf("Yes %d %d\n", h, w[h - 1]);
  }
}
