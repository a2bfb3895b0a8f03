#include <iostream>

int main() {
  int cases;
  std::cin >> cases;
  for (long long r, c; cases-- && std::cin >> r >> c;) std::cout << (r + c == 2 ? "No\n" : "Yes\n");
}
