// Reads an input and prints its answer, as a submission does.
#include <cstdio>
#include <map>

int main() {
  int n, value;
  long long pairs = 0;
  std::map<int, int> counts;
  std::scanf("%d", &n);
  while (n-- > 0 && std::scanf("%d", &value) == 1) pairs += counts[value]++;
  std::printf("%lld\n", pairs);
}
