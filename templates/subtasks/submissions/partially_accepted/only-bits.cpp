#include <cstdio>

int main() {
  int n;
  long long pairs = 0, counts[2] = {};
  std::scanf("%d", &n);
  for (int value; std::scanf("%d", &value) == 1;) pairs += counts[value != 0]++;
  std::printf("%lld\n", pairs);
}
