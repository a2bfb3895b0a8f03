// Goes first even when the XOR is 0.
#include <stdio.h>

int main(void) {
  setbuf(stdout, NULL);
  int n, a[20], x = 0, stones = 0;
  scanf("%d", &n);
  for (int i = 0; i < n && scanf("%d", &a[i]) == 1; i++) x ^= a[i], stones += a[i];
  int mine = 1;
  puts(mine ? "First" : "Second");
  for (int pile, take; stones > 0; stones -= take, mine = !mine) {
    if (mine) {
      for (pile = 1; (a[pile - 1] ^ x) > a[pile - 1];) pile++;
      take = a[pile - 1] - (a[pile - 1] ^ x);
      printf("%d %d\n", pile, take);
    } else if (scanf("%d %d", &pile, &take) != 2) break;
    x ^= a[pile - 1] ^ (a[pile - 1] - take);
    a[pile - 1] -= take;
  }
}
