import { readFileSync } from 'node:fs';
import { type Files, folderWith, writeFiles } from '../../support/files.js';
import { cProgram } from '../../support/programs.js';

/** A submission that reads n and then does this. */
export const submission = (body: string) => readFileSync(cProgram(`int n; scanf("%d", &n); ${body}`));
export const RIGHT = 'puts(n % 3 ? "Yes" : "No");';

/** A generator file with one test for each of these inputs. */
export const generator = (...inputs: (number | string)[]) => `import { edge } from 'grundy/generators';
  export default { ${inputs.map((input, at) => `t${at + 1}: edge('a mistake', () => ${input})`).join()} };`;

/** A check.ts with this body. */
export const check = (body: string) => `export default (n, output, answer) => { ${body} };`;

/** A sound problem, with changes. Its game: take 1 or 2 stones from a pile of n. */
export function smallProblem(changes: Files = {}) {
  const sound = folderWith({
    'problem.yaml': 'grundy: 1',
    'input.ts': `import { format } from 'grundy/generators';
      export default format(({ int, eol }) => { const n = int('n', 1, 1e9); eol(); return n; });`,
    'reference.ts': `export default (n) => (n % 3 ? 'Yes' : 'No');`,
    'rules.ts': `const wins = (n) => [1, 2].some((take) => take <= n && !wins(n - take));
      export const positions = () => [1, 2, 3, 4, 5, 6, 7, 8, 9];
      export default (n) => (wins(n) ? 'Yes' : 'No');`,
    'generators/edge.ts': generator(1, 3, 300, 1e9),
    'data/sample/1.in': '4\n',
    'data/sample/1.ans': 'Yes\n',
    'submissions/accepted/right.c': submission(RIGHT),
  });
  return writeFiles(sound, changes);
}
