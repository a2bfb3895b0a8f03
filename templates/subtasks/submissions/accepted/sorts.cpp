#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n;
  std::scanf("%d", &n);
  std::vector<int> a(n);
  for (int &value : a) std::scanf("%d", &value);
  std::sort(a.begin(), a.end());
  long long pairs = 0, run = 0;
  for (int i = 1; i < n; i++) {
    run = a[i] == a[i - 1] ? run + 1 : 0;
    pairs += run;
  }
  std::printf("%lld\n", pairs);
}
