import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { FORMATS } from '../../../checker/export/formats.js';
import { loadProblem } from '../../../checker/index.js';
import { installFolder } from '../../../checker/base/install.js';
import { exported, verdictsOf } from '../../support/export.js';
import { type Files, folderWith } from '../../support/files.js';
import { grundy, judged, needs } from '../../support/grundy.js';
import { cProgram, echoTests } from '../../support/programs.js';

const ECHO = '#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }\n';

function problemWith(files: Files = {}, spec = '') {
  return folderWith({
    'problem.yaml': `grundy: 1\n${spec}`,
    'data/sample/1.in': '1\n',
    'data/sample/1.ans': '1\n',
    'data/secret/a.in': '2\n',
    'data/secret/a.ans': '2\n',
    ...files,
  });
}

function contentsOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'utf8')]));
}

const prints = (text: string) => cProgram(`puts("${text}");`);

describe('the folder', () => {
  test.for(['notes.txt', '.hidden'])('is not changed if it holds %s', async (name) => {
    const out = folderWith({ [name]: 'mine' });
    expect(await grundy(['export', problemWith(), '--out', out])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('is not empty, and is left as it is'),
    });
    expect(contentsOf(out)).toEqual({ [name]: 'mine' });
  });

  test('may not be a file, or lie among the tests', async () => {
    const problem = problemWith();
    const before = contentsOf(problem);
    for (const out of ['problem.yaml', 'problem.yaml/below', 'data/secret/package']) {
      const { exitCode, stderr } = await grundy(['export', problem, '--out', join(problem, out)]);
      expect([exitCode, stderr.includes(out), stderr.includes('internal')]).toEqual([2, true, false]);
    }
    expect(contentsOf(problem)).toEqual(before);
  });

  test('may exist if it is empty, and an invalid name gets a warning', async () => {
    const out = folderWith();
    const { stdout, stderr } = await grundy(['export', problemWith(), '--out', out]);
    expect(stdout).toBe(`Wrote a 2025-09 package with 2 tests and 0 submissions to ${out}.`);
    expect(stderr).toContain('only a-z and 0-9');
    expect(readdirSync(out)).toEqual(['data', 'problem.yaml', 'statement']);
  });

  test('is not left behind by an export that fails', async () => {
    const parent = folderWith();
    const problem = problemWith({ 'check.ts': 'export default (' });
    expect(await grundy(['export', problem, '--out', join(parent, 'a', 'b')])).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining('check.ts:1'),
    });
    expect(readdirSync(parent)).toEqual([]);
  });
});

describe.for(FORMATS)('in %s', (format) => {
  const exportOf = (problem: string) => exported(problem, '--format', format);

  test.for([
    ['Yes', 'YES', 'AC'],
    ['Hello', 'HELLO', 'WA'],
  ])("a plain folder's rule for letter case survives: for %s, %s is %s", async ([answer, output, verdict]) => {
    const { folder } = await exportOf(folderWith(echoTests(answer)));
    expect((await judged(folder, prints(output))).verdict).toBe(verdict);
  });

  test('limits and the comparison survive', async () => {
    const spec =
      'limits: { time_limit: 0.5, memory: 64 }\noutput_validator_args: [case_sensitive, float_tolerance, 1e-7]';
    const problem = problemWith({}, spec);
    const { folder } = await exportOf(problem);
    const [before, after] = await Promise.all([loadProblem(problem), loadProblem(folder)]);
    expect(after.limits).toMatchObject({ timeSeconds: 0.5, memoryMib: 64, outputMib: 8 });
    expect(before.check).toEqual({ kind: 'comparison', comparison: after.tests.stored[1].settings?.comparison });
    expect(await verdictsOf(folder, prints('1.00000001'))).toEqual({ verdict: 'WA', tests: ['AC', 'WA'] });
  });

  test('tests keep their order, and get names that the format allows', async () => {
    const tests = {
      ...echoTests(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
      '测试 v1.2.in': '11\r\n',
      '测试 v1.2.out': '\ufeff11\r\n',
    };
    const { folder } = await exportOf(folderWith(tests));
    const { stored } = (await loadProblem(folder)).tests;
    const numbers = Array.from({ length: 11 }, (_, at) => `${at + 1}\n`);
    for (const part of ['input', 'answer'] as const)
      expect(stored.map((one) => readFileSync(one[part]!, 'utf8'))).toEqual(numbers);
    expect(stored.filter(({ name }) => !/^secret\/\w[\w-]*$/.test(name))).toEqual([]);
  });

  test('exporting an exported package changes nothing', async () => {
    const spec = 'name: "No: 1"\ncredits: Ada\nlicense: cc0\nlimits: { time_limit: 1.5 }';
    const files = { 'statement/problem.en.md': 'Print $n$.\n', 'submissions/accepted/echo.c': ECHO };
    const first = await exportOf(problemWith(files, spec));
    const second = await exportOf(first.folder);
    const [before, after] = [first, second].map(({ text }) => parse(text('problem.yaml')));
    expect(after).toMatchObject({ ...before, license: 'cc0' });
    expect(await loadProblem(second.folder)).toMatchObject({ names: { en: 'No: 1' }, limits: { timeSeconds: 1.5 } });
    expect(second.text('submissions/accepted/echo.c')).toBe(ECHO);
  });

  test('a submission is exported with the local files that it includes', async (context) => {
    await needs(context, 'python');
    const { folder } = await exportOf(
      problemWith({
        'submissions/accepted/split up.c': '#include "echo.h"\n',
        'submissions/accepted/echo.h': ECHO,
        'submissions/wrong_answer/one.py': 'print(1)\n',
      }),
    );
    const { submissions } = JSON.parse((await grundy(['verify', folder, '--json'])).stdout);
    expect(submissions).toMatchObject([
      { name: 'accepted/split-up-c', result: { verdict: 'AC' } },
      { name: 'wrong_answer/one.py', result: { verdict: 'WA' } },
    ]);
  });
});

test('two exports are the same, and name no path of this machine', async () => {
  const [first, second] = [await exported('nim-duel'), await exported('nim-duel')].map(({ folder }) =>
    contentsOf(folder),
  );
  expect(second).toEqual(first);
  expect(Object.keys(first).filter((name) => first[name].includes(installFolder))).toEqual([]);
  expect(parse(first['problem.yaml'])).toEqual({
    problem_format_version: '2025-09',
    type: 'interactive',
    name: { en: 'Nim Duel', zh: '尼姆对决' },
    source: expect.any(String),
    uuid: expect.stringMatching(/^\w{8}(-\w{4}){3}-\w{12}$/),
    limits: { time_limit: 2, memory: 256, output: 8 },
  });
  expect(first['data/sample/1.interaction']).toMatch(/^<2\n<3 1\n>First\n>1 2\n/);
});

test('statements stay Markdown unless LaTeX is needed or asked for', async () => {
  const files = { 'statement/problem.en.md': '\ufeff## Input\r\n\r\n![](a.png)', 'statement/a.png': 'picture' };
  const problem = problemWith(files, 'name: Echo');
  expect((await exported(problem)).text('statement/problem.en.md')).toBe('## Input\n\n![](a.png)\n');
  for (const [statementFolder, ...flags] of [
    ['statement', '--latex'],
    ['problem_statement', '--format', 'legacy'],
  ]) {
    const { folder, text } = await exported(problem, ...flags);
    expect(readdirSync(join(folder, statementFolder))).toEqual(['a.png', 'problem.en.tex']);
    expect(text(`${statementFolder}/problem.en.tex`)).toMatch(/^\\problemname\{Echo\}\n\n\\section\*\{Input\}/);
  }
});

test('warns about what the package lacks', async () => {
  const { stderr } = await exported(problemWith({ 'submissions/rejected/a.c': ECHO }), '--format', 'legacy');
  for (const lack of ['no input validator', 'no accepted submission', 'statement is empty', 'rejected/a.c is left out'])
    expect(stderr).toContain(lack);
});

test('a reference that is a program replaces a missing accepted submission', async () => {
  expect((await exported(problemWith({ 'reference.c': ECHO }))).text('submissions/accepted/reference.c')).toBe(ECHO);
});

test.for([
  ['file I/O', 'grundy: 1\nfile_io: echo'],
  [
    'a list of allowed languages',
    'problem_format_version: 2025-09\nname: A\nlanguages: [c]\nlimits: { time_limit: 1 }',
  ],
])('a problem with %s is refused by name', async ([feature, spec]) => {
  const out = join(folderWith(), 'package');
  expect(await grundy(['export', problemWith({ 'problem.yaml': spec }), '--out', out])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`a problem with ${feature} can't be exported`),
  });
  expect(existsSync(out)).toBe(false);
});
