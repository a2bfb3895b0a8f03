#include <cstdio>
#include <vector>

int main() {
  int n, m, k;
  scanf("%d %d %d", &n, &m, &k);
  std::vector<std::vector<int>> successors(n + 1);
  for (int u, v; m-- && scanf("%d %d", &u, &v) == 2;) successors[u].push_back(v);
  std::vector<int> value(n + 1);
  for (int u = n; u >= 1; u--) {
    // The mex of d values is at most d.
    std::vector<bool> taken(successors[u].size() + 1);
    for (int v : successors[u])
      if (value[v] < (int)taken.size()) taken[value[v]] = true;
    while (taken[value[u]]) value[u]++;
  }
  int x = 0;
  for (int t; k-- && scanf("%d", &t) == 1;) x ^= value[t];
  puts(x ? "Yes" : "No");
}
