// The rule for the game without counts.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (int r, c[7]; cases-- && scanf("%d", &r) == 1;) {
    for (int k = 1; k <= 6; k++) scanf("%d", &c[k]);
    if (r % 7) printf("Yes %d\n", r % 7);
    else puts("No");
  }
}
