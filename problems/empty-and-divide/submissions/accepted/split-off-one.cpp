#include <iostream>

int main() {
  int cases;
  std::cin >> cases;
  for (long long a, b; cases-- && std::cin >> a >> b;) {
    if (a & b & 1) std::cout << "No\n";
    else std::cout << "Yes " << (b & 1 ? a : b) - 1 << " 1\n";
  }
}
