// Run once for each seed from 1 to 10, and prints one input. The first two are the edge cases.
#include <cstdio>
#include <cstdlib>
#include <random>

const int MAX_COUNT = 100'000, MAX_VALUE = 1'000'000'000;

int main(int, char **argv) {
  int seed = std::atoi(argv[1]);
  // The engine is the same in every standard library, and the distributions are not.
  std::mt19937_64 random(seed);
  int n = seed == 1 ? 1 : seed == 2 ? MAX_COUNT : 1 + random() % (1 << seed);
  std::printf("%d\n", n);
  for (int i = 1; i <= n; i++) {
    int value = seed == 1 ? 0 : seed == 2 ? MAX_VALUE : random() % (MAX_VALUE + 1);
    std::printf("%d%c", value, i < n ? ' ' : '\n');
  }
}
