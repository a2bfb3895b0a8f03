#include <iostream>

int main() {
  long long fibonacci[88] = {1, 2};
  for (int i = 2; i < 88; i++) fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2];
  int cases;
  std::cin >> cases;
  for (long long n; cases-- && std::cin >> n;) {
    long long rest = n;
    for (int i = 87; rest != fibonacci[i]; i--)
      if (rest > fibonacci[i]) rest -= fibonacci[i];
    if (rest == n) std::cout << "No\n";
    else std::cout << "Yes " << rest << '\n';
  }
}
