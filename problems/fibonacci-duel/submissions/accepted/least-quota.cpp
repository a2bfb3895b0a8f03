// No theorem: need[n] is the least move that wins from n stones, found from the smaller piles.
#include <iostream>
#include <vector>

int main() {
  int n;
  std::cin >> n;
  std::vector<int> need(n + 1, 1);
  for (int pile = 1; pile <= n; pile++)
    for (int &take = need[pile]; take < pile && need[pile - take] <= 2 * take;) take++;
  bool mine = need[n] < n;
  std::cout << (mine ? "First" : "Second") << std::endl;
  for (int take; n > 0; n -= take, mine = !mine) {
    if (mine) std::cout << (take = need[n]) << std::endl;
    else if (!(std::cin >> take)) break;
  }
}
