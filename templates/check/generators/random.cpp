// Run once for each seed from 1 to 10, and prints one input. The first four are the edge cases.
#include <cstdio>
#include <cstdlib>
#include <random>

const int MAX_N = 1'000'000'000;
const int EDGES[] = {2, 31'607 * 31'607, 999'999'937, MAX_N};

int main(int, char **argv) {
  int seed = std::atoi(argv[1]);
  // The engine is the same in every standard library, and the distributions are not.
  std::mt19937_64 random(seed);
  int n = seed <= 4 ? EDGES[seed - 1] : 2 + random() % (MAX_N - 1);
  std::printf("%d\n", n);
}
