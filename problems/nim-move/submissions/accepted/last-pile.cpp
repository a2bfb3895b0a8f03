// Cuts the last pile that can be cut to the XOR of the others.
#include <cstdio>
#include <vector>

int main() {
  int n, x = 0;
  scanf("%d", &n);
  std::vector<int> piles(n);
  for (int &pile : piles) scanf("%d", &pile), x ^= pile;
  while (n > 0 && (piles[n - 1] ^ x) >= piles[n - 1]) n--;
  if (n > 0) printf("Yes %d %d\n", n, piles[n - 1] - (piles[n - 1] ^ x));
  else puts("No");
}
