// Plays every shape as if it were a square or its two arms.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (int h, w[10]; cases-- && scanf("%d", &h) == 1;) {
    for (int row = 0; row < h; row++) scanf("%d", &w[row]);
    if (h > 1 && w[1] > 1) puts("Yes 2 2");
    else if (h == w[0]) puts("No");
    else printf("Yes %d %d\n", h > w[0] ? w[0] + 1 : 1, h > w[0] ? 1 : h + 1);
  }
}
