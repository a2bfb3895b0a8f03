// The largest pile need not have the XOR's top bit.
#include <stdio.h>

int n, a[100000];

int main(void) {
  int x = 0;
  scanf("%d", &n);
  for (int i = 0; i < n && scanf("%d", &a[i]) == 1; i++) x ^= a[i];
  int i = 0;
  for (int j = 0; j < n; j++)
    if (a[j] > a[i]) i = j;
  if (x) printf("Yes %d %d\n", i + 1, a[i] - (a[i] ^ x));
  else puts("No");
}
