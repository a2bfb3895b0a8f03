// Run once for each seed from 1 to 10, and prints one input. The first three are the edge cases.
#include <cstdio>
#include <cstdlib>
#include <random>

const int MAX_N = 1'000'000'000;

int main(int, char **argv) {
  int seed = std::atoi(argv[1]);
  // The engine is the same in every standard library, and the distributions are not.
  std::mt19937_64 random(seed);
  int n = seed == 1 ? 1 : seed <= 3 ? MAX_N : 1 + random() % MAX_N;
  int secret = seed == 2 ? 1 : seed == 3 ? n : 1 + random() % n;
  std::printf("%d %d\n", n, secret);
}
