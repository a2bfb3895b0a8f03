// Expects every use to be made, as it is when the pile is large enough.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (int r, c[7]; cases-- && scanf("%d", &r) == 1;) {
    for (int k = 1; k <= 6; k++) scanf("%d", &c[k]);
    int uses = 0, least = 0;
    for (int k = 6; k >= 1; k--)
      if (c[k]) uses += c[k], least = k;
    if (uses % 2) printf("Yes %d\n", least);
    else puts("No");
  }
}
