#include <iostream>

int main() {
  int cases;
  std::cin >> cases;
  for (long long n; cases-- && std::cin >> n;) {
    if (n & (n - 1)) std::cout << "Yes " << (n & -n) << '\n';
    else std::cout << "No\n";
  }
}
