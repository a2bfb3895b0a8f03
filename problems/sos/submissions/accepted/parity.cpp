#include <iostream>

int main() {
  int cases;
  std::cin >> cases;
  for (long long n; cases-- && std::cin >> n;) {
    if (n < 7 || (n < 16 && n % 2 == 0)) std::cout << "Draw\n";
    else std::cout << (n % 2 ? "First\n" : "Second\n");
  }
}
