#include <iostream>

int main() {
  long long n, sum = 0;
  std::cin >> n;
  for (long long value; std::cin >> value;) sum += value;
  std::cout << sum << '\n';
}
