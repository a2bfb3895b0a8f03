// Run as "random N MIN MAX" for each entry of its args in problem.yaml, and prints one input.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char **argv) {
  int n = std::atoi(argv[1]), min = std::atoi(argv[2]), max = std::atoi(argv[3]);
  // The engine is the same in every standard library, and the distributions are not.
  std::mt19937_64 random(n ^ max);
  std::printf("%d\n", n);
  for (int i = 1; i <= n; i++) std::printf("%d%c", min + int(random() % (max - min + 1)), i < n ? ' ' : '\n');
}
