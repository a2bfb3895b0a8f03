// Adds the values instead of taking their XOR.
#include <stdio.h>

int n, m, k, first[100001], next[200001], to[200001], value[100001], seen[100001];

int main(void) {
  scanf("%d %d %d", &n, &m, &k);
  for (int e = 1, u; e <= m && scanf("%d %d", &u, &to[e]) == 2; e++) next[e] = first[u], first[u] = e;
  for (int u = n; u >= 1; u--) {
    for (int e = first[u]; e; e = next[e]) seen[value[to[e]]] = u;
    while (seen[value[u]] == u) value[u]++;
  }
  int x = 0;
  for (int t; k-- && scanf("%d", &t) == 1;) x += value[t];
  puts(x ? "Yes" : "No");
}
