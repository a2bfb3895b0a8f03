#include <cstdio>
#include <map>

int main() {
  unsigned n, pairs = 0;
  std::map<unsigned, unsigned> counts;
  std::scanf("%u", &n);
  for (unsigned value; std::scanf("%u", &value) == 1;) pairs += counts[value]++;
  std::printf("%u\n", pairs);
}
