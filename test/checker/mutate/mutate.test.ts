import { describe, expect, test } from 'vitest';
import { listMutations, parseMutable } from '../../../checker/mutate/mutate.js';
import { listChanges } from '../../../checker/mutate/mutation.js';

/** Each mutant as its mistake and its changed lines. */
async function mutantsOf(source: string, grammar: 'cpp' | 'java' | 'python') {
  const mutations = listMutations(await parseMutable(source, grammar));
  return mutations.map((mutation) =>
    [mutation.mistake, ...listChanges(mutation).map(({ after }) => after.trim())].join(' | '),
  );
}

const CPP = `#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
typedef long long ll;
const int N = 100005, MOD = 1e9 + 7;
int a[N];
int unused(int x) { return x + 1; }
int main() {
  int n, m;
  long long sum = 0;
  scanf("%d %d", &n, &m);
  if (n == 1 && m > 0) return puts("0"), 0;
  rep(i, n) sum += a[i];
  for (int i = 0; i < n; i++)
    sum = (sum + (ll)a[i] * m) % MOD;
  m = std::max(m, n);
  printf("%lld", sum);
}
`;

describe('C and C++', () => {
  test.for([
    'comparison | for (int i = 0; i <= n; i++)',
    'bound | for (int i = 1; i < n; i++)',
    'bound | for (int i = 0; i < n - 1; i++)',
    'variable | for (int i = 0; i < m; i++)',
    'operator | if (n == 1 || m > 0) return puts("0"), 0;',
    'condition | if (n == 1) return puts("0"), 0;',
    'special-case | if (0) return puts("0"), 0;',
    'modulus | sum = (sum + (ll)a[i] * m);',
    'narrowing | sum = (sum + a[i] * m) % MOD;',
    'narrowing | int sum = 0; | printf("%d", sum);',
    'narrowing | typedef int ll;',
    'array | const int N = 10005, MOD = 1e9 + 7;',
    'array | const int N = 100000, MOD = 1e9 + 7;',
    'function | m = std::min(m, n);',
    'operator | rep(i, n) sum = a[i];',
    'bound | rep(i, n - 1) sum += a[i];',
    'statement | ;',
  ])('%s', async (mutant) => expect(await mutantsOf(CPP, 'cpp')).toContain(mutant));

  test('reading the input and unused functions are left alone, and no mutant is there twice', async () => {
    const mutants = await mutantsOf(CPP, 'cpp');
    expect(mutants.filter((mutant) => /scanf|unused/.test(mutant))).toEqual([]);
    const changed = mutants.filter((mutant) => !mutant.endsWith('| ;'));
    expect(new Set(changed).size).toBe(changed.length);
    expect(mutants.join('\n')).not.toMatch(/[+-] 0\b|\* 1\b/);
  });

  test('CRLF, comments and text outside ASCII change nothing', async () => {
    const saved = `// Решение 😀\n${CPP}`.replaceAll('\n', '\r\n');
    expect(await mutantsOf(saved, 'cpp')).toEqual(await mutantsOf(CPP, 'cpp'));
  });

  test('a source that is nested too deep is refused', async () => {
    await expect(mutantsOf(`int x = ${'('.repeat(2000)}1${')'.repeat(2000)};`, 'cpp')).rejects.toThrow('1000 deep');
  });
});

test('Python', async () => {
  const source = `n, k = map(int, input().split())
best = 0
for i in range(1, n):
    if 0 < i <= k and i % 2:
        best = max(best, i // 2)
    elif i == k:
        continue
print(best % 998244353)
`;
  expect(await mutantsOf(source, 'python')).toEqual(
    expect.arrayContaining([
      'bound | for i in range(1, n + 1):',
      'variable | for i in range(1, k):',
      'comparison | if 0 < i < k and i % 2:',
      'condition | if i % 2:',
      'condition | best = i // 2',
      'special-case | elif False:',
      'operator | break',
      'statement | pass',
      'modulus | print(best)',
    ]),
  );
});

test('Java', async () => {
  const source = `class Main {
  static long[] a = new long[1005];
  public static void main(String[] args) {
    int n = new java.util.Scanner(System.in).nextInt();
    long sum = 0;
    for (int i = 0; i < n; i++) sum += Math.abs(a[i]);
    System.out.println(n > 2 ? sum : 1L * n * n);
  }
}`;
  expect(await mutantsOf(source, 'java')).toEqual(
    expect.arrayContaining([
      'narrowing | static int[] a = new int[1005];',
      'array | static long[] a = new long[105];',
      'narrowing | int sum = 0;',
      'condition | for (int i = 0; i < n; i++) sum += a[i];',
      'comparison | System.out.println(n >= 2 ? sum : 1L * n * n);',
      'narrowing | System.out.println(n > 2 ? sum : n * n);',
    ]),
  );
});
