import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { exported, verdictsOf } from '../../support/export.js';
import { type Files, folderWith } from '../../support/files.js';
import { grundy, needs } from '../../support/grundy.js';
import { cProgram } from '../../support/programs.js';

function problemWith(files: Files) {
  return folderWith({ 'problem.yaml': 'grundy: 1', 'data/secret/1.in': '5\n', 'data/secret/1.ans': '5\n', ...files });
}

/** Each C body gets its verdict both before and after the export. */
async function expectVerdicts(problem: string, verdicts: Record<string, string>) {
  const { folder } = await exported(problem);
  for (const [body, verdict] of Object.entries(verdicts)) {
    const submission = cProgram(body);
    const before = await verdictsOf(problem, submission);
    const after = await verdictsOf(folder, submission);
    expect([body, before.verdict, after.verdict]).toEqual([body, verdict, verdict]);
  }
}

test.for([
  ['2025-09', '--check'],
  ['legacy', '--interactive'],
  ['legacy', '--check', '--cpp'],
  ['2025-09', '--interactive', '--cpp'],
])('%s: a problem from grundy new %s %s passes verify after its export', async ([format, ...flags]) => {
  const cwd = folderWith();
  await grundy(['new', 'fresh', ...flags], { cwd });
  const { folder, stderr } = await exported(join(cwd, 'fresh'), '--format', format);
  expect(stderr).toBe('');
  expect(JSON.parse((await grundy(['verify', folder, '--json'])).stdout)).toMatchObject({
    ok: true,
    submissions: [{ result: { verdict: 'AC' } }, { result: { verdict: 'WA' } }],
  });
});

describe('TypeScript', () => {
  const FORMAT = `import { format } from 'grundy/generators';
    export default format(({ int, eol }) => { const n = int('n', 1, 9); eol(); return { n }; });`;

  test('the format runs with no Grundy, from any folder', async () => {
    const { folder } = await exported(problemWith({ 'input.ts': FORMAT }));
    const validate = (input: string) =>
      execa(join(folder, 'input_validators/format/run'), { input, cwd: folderWith(), reject: false });
    expect(await validate('9\n')).toMatchObject({ exitCode: 42 });
    expect(await validate('10\n')).toMatchObject({ exitCode: 43, stdout: expect.stringMatching(/line 1.* n /) });
    for (const input of ['9', '9 \n', '09\n', '']) expect(await validate(input)).toMatchObject({ exitCode: 43 });
  });

  test('a check that throws gives a judge error', async () => {
    const check = `export default ({ n }, output) => {
      const got = output.int('it', 0, 9);
      if (got === 0) throw new Error('a bug');
      if (got < n) output.reject('too small');
    };`;
    await expectVerdicts(problemWith({ 'input.ts': FORMAT, 'check.ts': check }), {
      'puts("7");': 'AC',
      'puts("4");': 'WA',
      'puts("7 7");': 'WA',
      'puts("0");': 'JE',
    });
  });

  test('an interactor gives the same verdicts as in Grundy, however the submission ends', async () => {
    const interact = `export default ({ n }, submission) => {
      console.log('debugging');
      submission.say([n]);
      if (submission.int('it', 0, 9) !== n) submission.reject('not the same');
    };`;
    const right = 'printf("%c\\n", getchar()); fflush(stdout);';
    await expectVerdicts(problemWith({ 'input.ts': FORMAT, 'interact.ts': interact }), {
      [right]: 'AC',
      [`${right} while (getchar() != EOF);`]: 'AC',
      'printf("%c more\\n", getchar());': 'WA',
      [`${right} abort();`]: 'RTE',
      'puts("4"); fflush(stdout); while (getchar() != EOF); abort();': 'WA',
      'return 0;': 'WA',
    });
  });
});

test("a check in Python keeps its modules and the problem's arguments", async (context) => {
  await needs(context, 'python');
  const files = {
    'problem.yaml': 'grundy: 1\noutput_validator_args: ["no"]',
    'check.py': 'import sys, _status\nsys.exit(_status.of(input() == sys.argv[4]))\n',
    '_status.py': 'def of(ok):\n    return 42 if ok else 43\n',
  };
  await expectVerdicts(problemWith(files), { 'puts("no");': 'AC', 'puts("5");': 'WA' });
});

describe("programs with testlib's conventions", () => {
  const program = (start: string, body: string) => `#include <stdio.h>
    void ${start}(void) {}
    int number(const char *path) { int n = -1; fscanf(fopen(path, "r"), "%d", &n); return n; }
    int main(int argc, char **argv) { ${start}(); ${body} }`;
  const CHECK = program('registerTestlibCmd', 'int n = number(argv[2]); return n == number(argv[3]) ? 0 : n;');

  test('a checker', async () => {
    await expectVerdicts(problemWith({ 'check.c': CHECK }), {
      'puts("5");': 'AC',
      'puts("2");': 'WA',
      'puts("3");': 'JE',
    });
  });

  test('an interactor, and the checker that reads its log', async () => {
    const interact = program(
      'registerInteraction',
      `int n; printf("%d\\n", number(argv[1])); fflush(stdout);
       if (scanf("%d", &n) != 1) return 1;
       fprintf(fopen(argv[2], "w"), "%d", n);`,
    );
    await expectVerdicts(problemWith({ 'interact.c': interact, 'check.c': CHECK }), {
      'putchar(getchar());': 'AC',
      'getchar(); puts("1");': 'WA',
      'getchar(); puts("word");': 'WA',
    });
  });

  test('an input validator', async () => {
    const validate = program('registerValidation', "return getchar() == '5' ? 0 : 3;");
    const { folder } = await exported(problemWith({ 'validate.c': validate }));
    const options = { cwd: join(folder, 'input_validators/validate'), reject: false };
    await execa('./build', options);
    expect(await execa('./run', { ...options, input: '5' })).toMatchObject({ exitCode: 42 });
    expect(await execa('./run', { ...options, input: '6' })).toMatchObject({ exitCode: 43 });
  });
});
