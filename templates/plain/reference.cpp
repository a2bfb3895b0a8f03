// Reads an input and prints its answer, as a submission does.
#include <cstdio>

int main() {
  int n;
  long long sum = 0, value;
  std::scanf("%d", &n);
  while (n-- > 0 && std::scanf("%lld", &value) == 1) sum += value;
  std::printf("%lld\n", sum);
}
