import { mkdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, type TestContext } from 'vitest';
import { installPath, installFolder } from '../../../checker/base/install.js';
import { findProgram } from '../../../checker/base/find-program.js';
import { type Files, folderWith, submissionOf, writeFiles } from '../../support/files.js';
import { COMMAND, grundy, skipBecause } from '../../support/grundy.js';
import { echoTests } from '../../support/programs.js';

const [RIGHT, WRONG] = ['print(input())', 'print(1)'];

function project(files: Files) {
  const cwd = folderWith(files);
  writeFiles(join(cwd, 'tests'), echoTests(1, 2));
  return { cwd, judge: (...words: string[]) => grundy(['judge', 'tests', '--no-shrink', ...words], { cwd }) };
}

/** Asks a strict parser, so every answer also shows that the file is well formed. */
function xpathIn(context: TestContext, file: string) {
  if (!findProgram('xmllint')) skipBecause(context, 'xmllint is not installed');
  return async (path: string) => (await execa('xmllint', ['--xpath', `string(${path})`, file])).stdout;
}

test('a folder gives one table and a CSV, and one unreadable file does not stop it', async () => {
  const { cwd, judge } = project({
    ...{ '=class/10.py': WRONG, '=class/9.py': RIGHT, '=class/张, "三"/a.py': RIGHT },
    ...{ '=class/notes.pdf': '', '=class/.9.py.swp': '', '=class/wide.py': Buffer.from(`\ufeff${RIGHT}`, 'utf16le') },
  });
  const { stdout, stderr, exitCode } = await judge('=class', '--csv', 'out/marks.csv');
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /^submission .*\n.*9\.py +python +AC .*\n.*10\.py +python +WA .*\n.*a\.py .*\n.*wide\.py +python +CE$/,
  );
  expect(stderr).toMatch(/Left out 1 file .*notes\.pdf\n.*wide\.py: saved as UTF-16/);
  expect(
    readFileSync(join(cwd, 'out/marks.csv'), 'utf8')
      .replaceAll(/(?<=,,\d,)\d+,\d+/g, 'T,M')
      .split('\r\n'),
  ).toEqual([
    '\ufeffproblem,submission,language,verdict,score,passed,cpu_ms,memory_kb,first_failure,message',
    "tests,'=class/9.py,python,AC,,2,T,M,,",
    `tests,'=class/10.py,python,WA,,1,T,M,'2,"line 1: expected ""2"", found ""1"""`,
    `tests,"'=class/张, ""三""/a.py",python,AC,,2,T,M,,`,
    `tests,'=class/wide.py,python,CE,,0,,,,"'=class/wide.py: saved as UTF-16; save it as UTF-8"`,
    '',
  ]);
});

test('a folder with no sources, and a report over a source, are refused', async () => {
  const { cwd, judge } = project({ 'a.py': RIGHT, 'b.py': RIGHT });
  expect(await judge('tests')).toMatchObject({ exitCode: 2, stderr: 'grundy: tests: no source files in this folder' });
  expect((await judge('--junit', 'a.py', 'b.py')).exitCode).toBe(2);
  expect(readFileSync(join(cwd, 'a.py'), 'utf8')).toBe(RIGHT);
});

test("judge's JUnit report has a case for each test, whatever a program prints", async (context) => {
  const name = `<a&"\x01'>.py`;
  const { cwd, judge } = project({
    [name]: String.raw`print(input().replace("2", "\0\x1b\uffff]]>&amp;<"))`,
    'b.py': 'print(',
  });
  const xpath = xpathIn(context, join(cwd, 'junit.xml'));
  await judge(name, 'b.py', '--junit', 'junit.xml');
  expect(await xpath('//testsuite[@tests=2][@failures=1][@errors=0]/@name')).toBe(String.raw`tests: <a&"\u0001'>.py`);
  expect(await xpath('//testcase[@name="2"]/failure[@type="WA"]')).toContain(String.raw`\u0000\u001b\uffff]]>&amp;<`);
  expect(await xpath('count(//testcase[@name="1"][not(*)])')).toBe('1');
  expect(await xpath('//testcase[@name="compile"]/failure[@type="CE"]')).toContain('SyntaxError');
});

test("verify's JUnit report fails only a submission that breaks its promise", async (context) => {
  const cwd = folderWith({
    ...{ 'problem.yaml': 'grundy: 1', 'data/1.in': '2\n', 'data/1.ans': '2\n', 'submissions/accepted/a.xyz': '' },
    ...{ 'submissions/accepted/bad.py': WRONG, 'submissions/wrong_answer/a.py': WRONG },
  });
  const xpath = xpathIn(context, join(cwd, 'junit.xml'));
  await grundy(['verify', '.', '--junit', 'junit.xml'], { cwd });
  const fates = ['accepted/a.xyz', 'accepted/bad.py', 'wrong_answer/a.py'].map((name) =>
    xpath(`name(//testcase[@name="submissions/${name}"]/*)`),
  );
  expect(await Promise.all(fates)).toEqual(['skipped', 'failure', '']);
});

test('against a baseline, only what got worse fails', async () => {
  const { cwd, judge } = project({ 'all/a.py': RIGHT, 'all/b.py': WRONG });
  const { stdout } = await judge('all', '--json');
  // Slow earlier times keep a busy machine out of this test.
  writeFiles(cwd, { base: `\ufeff${stdout.replaceAll(/"cpuMs":\d+/g, '"cpuMs":999').replaceAll('\n', '\r\n\r\n')}` });
  expect((await judge('./all', '--baseline', 'base')).exitCode).toBe(0);
  writeFiles(cwd, { 'all/a.py': WRONG, 'all/b.py': RIGHT, 'all/c.py': WRONG });
  expect(await judge('all', '--baseline', 'base', '--json')).toMatchObject({
    exitCode: 1,
    stderr:
      'Worse than the baseline:\n  all/a.py: test 2 was AC, and is now WA\n  all/c.py: it is not in the baseline, and is WA',
  });
});

test('a rewrite that is much slower than its baseline fails', async () => {
  const earlier = {
    problem: 'tests',
    submission: 'old.py',
    verdict: 'AC',
    tests: [{ name: '1', verdict: 'AC', cpuMs: 9 }],
  };
  const slow = `import time\nwhile time.process_time() < 0.1: pass\n${RIGHT}`;
  const { stdout, exitCode } = await project({ base: JSON.stringify(earlier), 'a.py': slow }).judge(
    'a.py',
    '--baseline',
    'base',
  );
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('a.py: test 1 took 9 ms, and now')]);
});

test.for([
  ['', 'base: it has no result for the problem "tests"'],
  ['\n{"verdict":"AC"}', 'base:2: not a result'],
])('the baseline %j is refused', async ([base, message]) => {
  const { stderr, exitCode } = await project({ base, 'a.py': RIGHT }).judge('a.py', '--baseline', 'base');
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('a device, a FIFO with no other end, or a huge file is refused by every flag that names a file', async () => {
  const { cwd, judge } = project({ 'a.py': RIGHT, huge: '' });
  await execa('mkfifo', ['fifo'], { cwd });
  truncateSync(join(cwd, 'huge'), 2 ** 31);
  const reading = ['--baseline', '--config', '--input'].flatMap((flag) => [
    [flag, '/dev/zero'],
    [flag, 'huge'],
  ]);
  for (const [flag, path] of [...reading, ['--baseline', 'fifo'], ['--input', 'fifo'], ['--csv', 'fifo']])
    expect(await judge('a.py', flag, path)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`${path}: `),
    });
});

test('a baseline may come from a pipe, up to its limit', async () => {
  const { cwd } = project({ 'a.py': RIGHT });
  const judge = `"${process.execPath}" "${COMMAND}" judge tests a.py`;
  const against = (writer: string) => execa('bash', ['-c', `${judge} --baseline <(${writer})`], { cwd, reject: false });
  expect((await against(`${judge} --json`)).stdout).toContain('baseline');
  expect(await against('yes')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('limit of 256 MiB') });
});

test('the vitest example in the docs passes, against the built library', async () => {
  const [, example] = /```js\n([^]*?)```/.exec(readFileSync(installPath('docs', 'regression.md'), 'utf8'))!;
  const cwd = folderWith({
    'nim.test.mjs': example,
    'solutions/nim.cpp': readFileSync(submissionOf('nim', 'accepted/xor.cpp')),
    'solutions/nim-sum.cpp': readFileSync(submissionOf('nim', 'wrong_answer/sum.cpp')),
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(installFolder, join(cwd, 'node_modules/grundy'));
  symlinkSync(installPath('node_modules', 'vitest'), join(cwd, 'node_modules/vitest'));
  const { stdout } = await execa(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json'], {
    cwd,
  });
  expect(JSON.parse(stdout)).toMatchObject({ numPassedTests: 2, numFailedTests: 0 });
});
