// An ICPC output validator that compares tokens.
#include <fstream>
#include <iostream>
#include <string>

int main(int, char **argv) {
  std::ios::sync_with_stdio(false);
  std::ifstream answer(argv[2]);
  std::string expected, got;
  while (answer >> expected)
    if (!(std::cin >> got) || got != expected) return 43;
  return std::cin >> got ? 43 : 42;
}
