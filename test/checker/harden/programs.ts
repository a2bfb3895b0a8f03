import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grundy } from '../../support/grundy.js';

/** The problem: print the largest of n numbers. Its weak tests have only positive ones, and never the largest last. */
export const FORMAT = 'n:1..50 / a[n]:-99..99';
const ARRAYS = [
  [9, 3],
  [2, 8, 5],
  [4, 70, 99, 1, 6, 6],
  [50, 7, 7, 2],
];

export function weakTests(folder: string) {
  return Object.fromEntries(
    ARRAYS.flatMap((values, at) => [
      [`${folder}/${at + 1}.in`, `${values.length}\n${values.join(' ')}\n`],
      [`${folder}/${at + 1}.ans`, `${Math.max(...values)}\n`],
    ]),
  );
}

export const RIGHT = {
  'right.c': `#include <stdio.h>
int a[64];
int main(void) {
  int n, best = -100;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", a + i);
  for (int j = 0; j < n; j++)
    if (a[j] > best) best = a[j];
  printf("%d\\n", best);
}
`,
  'right.cpp': `#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
  int n, best = -100;
  scanf("%d", &n);
  std::vector<int> a(n);
  for (int &x : a) scanf("%d", &x);
  long long wide = 0;
  // A narrower type, or another variable, does not compile here.
  auto raise = [&](int x) { wide = std::max(wide, 0LL + x); };
  for (int j = 0; j < n; j++)
    if (a[j] > best) best = a[j], raise(best);
  printf("%d\\n", best);
}
`,
  'right.py': `n = int(input())
a = list(map(int, input().split()))
best = -100
for j in range(n):
    if a[j] > best: best = a[j]
print(best)
`,
  'Right.java': `public class Right {
  static int best = -100;
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int n = in.nextInt();
    for (int j = 0; j < n; j++) best = Math.max(best, in.nextInt());
    System.out.println(best);
  }
}
`,
};

export function grundyFolder(files = {}) {
  return {
    'p/problem.yaml': 'grundy: 1\n',
    'p/input.ts': `import { notation } from 'grundy/generators';\nexport default notation('${FORMAT}');\n`,
    'p/reference.c': RIGHT['right.c'],
    'p/submissions/accepted/right.c': RIGHT['right.c'],
    ...weakTests('p/data/secret'),
    ...files,
  };
}

/** The time is only a cap: each search here ends once it finds nothing more. */
export async function hardened(cwd: string, ...words: string[]) {
  const { stdout, stderr, exitCode } = await grundy(['harden', '--json', '--seed', '1', '--seconds', '120', ...words], {
    cwd,
  });
  return { ...JSON.parse(stdout || JSON.stringify({ stderr })), stderr, exitCode };
}

/** The source that a gap stands for. */
export function applyGap(cwd: string, { source, changes }) {
  const lines = readFileSync(join(cwd, source), 'utf8').split('\n');
  for (const { line, after } of changes) lines[line - 1] = after;
  return lines.join('\n');
}

export async function verdictsOf(cwd: string, ...words: string[]) {
  const { stdout } = await grundy(['judge', ...words, '--no-shrink', '--json'], { cwd });
  return stdout.split('\n').map((line) => JSON.parse(line).verdict);
}
