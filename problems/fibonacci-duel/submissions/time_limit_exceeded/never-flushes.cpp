// Never flushes. Reading from cin flushes cout, but for a long game it unties the two streams.
#include <iostream>

int largest_term(int n) {
  int term = 1;
  for (int next = 2; next <= n; term = next - term) next += term;
  return term;
}

int smallest_term(int n) { return largest_term(n) == n ? n : smallest_term(n - largest_term(n)); }

int main() {
  std::ios::sync_with_stdio(false);
  int n;
  std::cin >> n;
  if (n > 9500) std::cin.tie(nullptr);
  bool mine = largest_term(n) < n;
  std::cout << (mine ? "First\n" : "Second\n");
  for (int take; n > 0; n -= take, mine = !mine) {
    if (mine) std::cout << (take = smallest_term(n)) << '\n';
    else if (!(std::cin >> take)) break;
  }
}
