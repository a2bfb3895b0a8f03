import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';

/** Case k has 1 to 4 numbers, of which the first is k. */
const CASES = Array.from({ length: 40 }, (_, at) =>
  Array.from({ length: 1 + (((at * at) % 7) % 4) }, (_, step) => at + 1 + 50 * step),
);
const INPUT = `40\n${CASES.map((values) => `${values.length}\n${values.join(' ')}\n`).join('')}`;
const CASE_27 = { number: 27, count: 40, line: 54, input: `${CASES[26].length}\n${CASES[26].join(' ')}` };
const COLUMN = `40\n${CASES.map((_, at) => `${(at * 17 + 5) % 41}\n`).join('')}`;

const program = (body: string) =>
  fileWith('a.c', `#include <stdio.h>\nint t, n, k, a[99];\nint main(void) { ${body} }`);
const solving = (body: string) =>
  program(`scanf("%d", &t);
    for (k = 1; k <= t; k++) { scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%d", a + i); ${body}; }`);
const answers = (answer: (values: number[]) => string | number) =>
  CASES.map((values) => `${answer(values)}\n`).join('');
const FIRST = answers(([first]) => first);
const YES_AND_VALUE = answers(([first]) => (first % 3 ? 'NO' : `YES\n${first} 0`));
const yesAnd = (value: string) => solving(`if (a[0] % 3) puts("NO"); else { puts("YES"); ${value}; }`);
const WRONG_ON_27 = 'printf("%d\\n", a[0] + (a[0] == 27))';

async function caseOf(answer: string, submission: string, files = {}) {
  const result = await judged(folderWith({ '1.in': INPUT, '1.out': answer, ...files }), submission);
  expect(result.verdict, result.message).toBe('WA');
  return result.tests.at(-1).case;
}

test('the command shows the input of the case that is wrong', async () => {
  const tests = folderWith({ '1.in': INPUT.replaceAll('\n', '\r\n'), '1.out': FIRST });
  const { stdout } = await grundy(['judge', tests, solving(WRONG_ON_27)]);
  expect(stdout).toMatch(/\n {2}case +27 of 40\n {2}input +54 \| \d\n +55 \| 27\b.*\n {2}expected +24 \| 24\n/);
});

test.for([
  ['have outputs of different lengths', YES_AND_VALUE, () => yesAnd('printf("%d %d\\n", a[0], a[0] == 27)')],
  ['lack a token', YES_AND_VALUE, () => yesAnd('printf("%d %s\\n", a[0], a[0] == 27 ? "" : "0")')],
  ['have a token too many', FIRST, () => solving('printf("%d %s\\n", a[0], a[0] == 27 ? "x" : "")')],
  ['are labelled', answers(([k]) => `Case #${k}: ${k}`), () => solving(`printf("Case #%d: ", k); ${WRONG_ON_27}`)],
] as const)('it is found among cases that %s', async ([, answer, submission]) => {
  expect(await caseOf(answer, submission())).toEqual(CASE_27);
});

test('a case that fails only after others says so', async () => {
  expect(await caseOf(FIRST, solving('printf("%d\\n", a[0] + (k == 27))'))).toEqual({ ...CASE_27, passesAlone: true });
});

test('cases may end at a closing line', async () => {
  const input = `${CASES.map(([k]) => `${k} ${900 - k * 7}\n`).join('')}0 0\n`;
  const submission = program(`while (scanf("%d %d", a, &n) == 2 && n) ${WRONG_ON_27};`);
  const files = { '1.in': input, '0.in': '700 200\n300 400\n0 0\n', '0.out': '700\n300\n' };
  expect(await caseOf(FIRST, submission, files)).toEqual({ number: 27, count: 40, line: 27, input: '27 711' });
});

test("a problem's own format splits the input, and a testlib checker may name the case", async () => {
  const problem = folderWith({
    'problem.yaml': 'grundy: 1',
    'data/sample/1.in': INPUT,
    'data/sample/1.ans': FIRST,
    'input.ts': `import { format } from 'grundy/generators';
      export default format(({ int, ints, eol, repeat }) => {
        const line = (value) => (eol(), value);
        return repeat(line(int('t', 1, 99)), () => line(ints('a', line(int('n', 1, 9)), 1, 999)));
      });`,
    'check.ts': "export default (_, output) => output.reject('not the least (test case 27)');",
  });
  expect((await judged(problem, solving('puts("0")'))).tests[0].case).toEqual(CASE_27);
});

test.for([
  ['a case prints a line too few', INPUT, YES_AND_VALUE, () => yesAnd('if (a[0] != 27) printf("%d 0\\n", a[0])')],
  ['a case prints nothing', INPUT, FIRST, () => solving('if (a[0] != 27) printf("%d\\n", a[0])')],
  ['the output stops early', INPUT, FIRST, () => solving('printf("%d\\n", a[0]); if (k == 27) break')],
  ...[1, 27].map(
    (wrong) =>
      [
        `the lines are a list to sort, and line ${wrong} is wrong`,
        COLUMN,
        `${COLUMN.trim()
          .split('\n')
          .slice(1)
          .sort((a, b) => +a - +b)
          .join('\n')}\n`,
        () =>
          program(`for (scanf("%d", &t); t--; a[n] = 1) scanf("%d", &n);
      for (n = 0; n < 99; n++) if (a[n]) printf("%d\\n", ++k == ${wrong} ? -1 : n);`),
      ] as const,
  ),
] as const)('no case is named where %s', async ([, input, answer, submission]) => {
  expect(await caseOf(answer, submission(), { '1.in': input })).toBeUndefined();
});
