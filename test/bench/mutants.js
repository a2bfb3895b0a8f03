// The time to build a solution's mutants, against one plain compilation of it.
import { atMost, fileWith, grundy, medians, report, run } from './measure.js';

const MUTANTS = 100;
const SOLUTION = `#include <bits/stdc++.h>
using namespace std;
const int N = 100005;
vector<pair<int, int>> edges[N];
long long dist[N];
int main() {
  int n, m;
  cin >> n >> m;
  for (int i = 0; i < m; i++) {
    int u, v, w;
    cin >> u >> v >> w;
    edges[u].push_back({v, w});
  }
  priority_queue<pair<long long, int>, vector<pair<long long, int>>, greater<>> queue;
  fill(dist + 1, dist + n + 1, -1);
  queue.push({0, 1});
  while (!queue.empty()) {
    auto [d, u] = queue.top();
    queue.pop();
    if (dist[u] >= 0) continue;
    dist[u] = d;
    for (auto [v, w] : edges[u]) queue.push({d + w, v});
  }
  long long farthest = 0;
  for (int i = 1; i <= n; i++) farthest = max(farthest, dist[i]);
  int count = 0;
  for (int i = 1; i <= n; i++) count += dist[i] == farthest;
  cout << farthest << ' ' << count << endl;
}
`;

/** The whole command is timed, with one job and no time to search. So its other builds count too. */
export async function mutantBuilds() {
  fileWith('paths/1.in', '3 2\n1 2 5\n2 3 4\n');
  fileWith('paths/1.ans', '9 1\n');
  const format = 'n:2..9 m:1..n / digraph(n,m, w:1..9)';
  const flags = ['--input', format, '--seconds', '0.001', '--max-tests', '0', '--jobs', '1', '--json'];
  let edits = 0;
  let total;
  // Every round has a new source, so nothing is in the cache. A pragma keeps the precompiled header from being used.
  const write = (prefix = '') => fileWith('paths.cpp', `${prefix}${SOLUTION}// ${++edits}\n`);
  const harden = async (prefix) => {
    total = JSON.parse((await grundy(['harden', 'paths', write(prefix), ...flags])).stdout).total;
  };
  const { plain, usual, headerless } = await medians(
    {
      plain: () => run('g++', ['-O2', write(), '-o', 'paths.bin']),
      usual: () => harden(),
      headerless: () => harden('#pragma GCC diagnostic ignored "-Wunused"\n'),
    },
    3,
  );
  if (total < MUTANTS) throw new Error(`the solution has only ${total} mutants`);
  report(`building ${total} mutants / g++ -O2`, [usual, plain, 'ms'], atMost(15));
  report('  without the precompiled header', [headerless, plain, 'ms'], atMost(15));
}
