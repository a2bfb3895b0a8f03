import { fileWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { cProgram } from '../../support/programs.js';

export const ARRAY = 'n:1..1e5 / a[n]:0..1e9';

/** A C program that has read `n` and the array `a` when this body starts. */
export function arrayProgram(body: string, name?: string) {
  const reading = 'static long a[200000]; int n; scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%ld", a + i);';
  return cProgram(`${reading} ${body}`, name);
}

export const PRINT_SUM = 'long sum = 0; for (int i = 0; i < n; i++) sum += a[i]; printf("%ld\\n", sum);';
export const PRINT_WINNER = 'long x = 0; for (int i = 0; i < n; i++) x ^= a[i]; puts(x ? "Yes" : "No");';

/** Prints an array whose length and values follow from the seed. */
export function seededGenerator() {
  const body = 'srand(atoi(argv[1])); int n = 1 + rand() % 30; printf("%d\\n", n);';
  return cProgram(`${body} while (n--) printf("%d%c", rand() % 100, n ? ' ' : '\\n');`, 'generator.c');
}

export function constantGenerator() {
  return fileWith('generator.py', 'print("2\\n1 2")\n');
}

export async function stressed(words: string[], options = {}) {
  const { stdout, stderr, exitCode } = await grundy(['stress', '--json', '--seed', '1', ...words], options);
  return { ...JSON.parse(stdout || JSON.stringify({ stderr })), stderr, exitCode };
}
