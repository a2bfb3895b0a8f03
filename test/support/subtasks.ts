import { type Files, folderWith } from './files.js';
import { data } from './packages.js';
import { cSource } from './programs.js';

export const ONE_NUMBER = "import { notation } from 'grundy/generators';\nexport default notation('n:1..1000');";

/** Echoes its number, unless this C condition on `n` holds. */
export const wrongIf = (condition: string) => cSource(`int n; scanf("%d", &n); printf("%d\\n", ${condition} ? 0 : n);`);

/** The answer is the input. The sample is 1, and the secret tests are 5, 10, 1000, even/20, and a generated even one. */
export function problemWithSubtasks(subtasks: readonly string[], files: Files = {}) {
  return folderWith({
    'problem.yaml': `grundy: 1\nsubtasks:\n${subtasks.map((keys) => `  - { ${keys} }\n`).join('')}`,
    'input.ts': ONE_NUMBER,
    'reference.ts': 'export default ({ n }: { n: number }) => n;',
    ...data({ 'sample/1': 1, 'secret/5': 5, 'secret/10': 10, 'secret/even/20': 20, 'secret/1000': 1000 }),
    'generators/even.ts': `import { family } from 'grundy/generators';
      export default { any: family([20], (random, size) => 2 * random.int(size, size + 400)) };`,
    ...files,
  });
}

export const THREE_SUBTASKS = [
  'name: small, points: 30, where: n <= 10',
  'name: even, points: 20, tests: [even/*]',
  'name: full, points: 50',
];
