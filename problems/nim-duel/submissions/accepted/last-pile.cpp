// Cuts the last pile that can be cut to the XOR of the others.
#include <iostream>

int n, piles[21];

int total() {
  int x = 0;
  for (int pile : piles) x ^= pile;
  return x;
}

int main() {
  std::cin >> n;
  for (int i = 1; i <= n; i++) std::cin >> piles[i];
  std::cout << (total() ? "First" : "Second") << std::endl;
  for (int i, take;; piles[i] -= take) {
    if (int x = total()) {
      for (i = n; (piles[i] ^ x) > piles[i];) i--;
      take = piles[i] - (piles[i] ^ x);
      std::cout << i << ' ' << take << std::endl;
    } else if (!(std::cin >> i >> take)) break;
  }
}
