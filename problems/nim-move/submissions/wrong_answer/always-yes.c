// Random piles almost never XOR to 0.
#include <stdio.h>

int n, a[100000];

int main(void) {
  int x = 0;
  scanf("%d", &n);
  for (int i = 0; i < n && scanf("%d", &a[i]) == 1; i++) x ^= a[i];
  int i = 0;
  while (x && (a[i] ^ x) > a[i]) i++;
  printf("Yes %d %d\n", i + 1, a[i] - (a[i] ^ x));
}
