#include <cstdio>

int main() {
  unsigned n, sum = 0;
  std::scanf("%u", &n);
  for (unsigned value; std::scanf("%u", &value) == 1;) sum += value;
  std::printf("%u\n", sum);
}
