import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { cProgram, echo, echoTests } from '../../support/programs.js';

const COPY = 'for (int c; (c = getchar()) != EOF;) putchar(c);';
const REOPEN = 'freopen("nim.in", "r", stdin); freopen("nim.out", "w", stdout);';
const onFiles = (program: string, options = {}, tests = echoTests(1)) =>
  judged(folderWith(tests), program, { fileIo: 'nim', ...options });
const problemWith = (spec: string, files = {}) =>
  folderWith({ 'problem.yaml': `grundy: 1\n${spec}`, 'data/1.in': '1\n', 'data/1.ans': '1\n', ...files });

test('the flag works on a plain folder, for small and large tests', async () => {
  const folder = folderWith(echoTests(1, '7 '.repeat(5_000_000)));
  expect((await grundy(['judge', folder, cProgram(REOPEN + COPY), '--file-io', 'nim'])).exitCode).toBe(0);
});

test.for([
  ['nim', 'open("nim.out", "w").write(open("nim.in").read())'],
  ['input.txt, output.txt', 'open("output.txt", "w").write(open("input.txt").read())'],
  ['"-,out"', 'open("out", "w").write(input())'],
  ['in,-', 'print(open("in").read())'],
])('file_io: %s', async ([value, source]) => {
  expect((await judged(problemWith(`file_io: ${value}`), fileWith('a.py', source))).verdict).toBe('AC');
});

test.for([
  ['puts("1");', 'the program wrote no nim.out, and what it printed to stdout does not count'],
  ['fopen("Nim.out", "w");', 'the program wrote no nim.out, but it wrote Nim.out'],
  [`${REOPEN} puts("2");`, 'line 1: expected "1", found "2"'],
])('%s is WA', async ([body, message]) => {
  expect(await onFiles(cProgram(body))).toMatchObject({ verdict: 'WA', message });
});

test('a solution that is judged without its files gets a hint', async () => {
  const { stderr } = await grundy(['judge', folderWith(echoTests(1)), cProgram(REOPEN + COPY), '--no-shrink']);
  expect(stderr).toContain('add --file-io nim');
});

test('a crash comes before a missing file', async () => {
  expect((await onFiles(cProgram('return 1;'))).verdict).toBe('RTE');
});

// The sandbox refuses to make either, so only an unconfined run can test the judge's own guard.
test.for(['symlink("nim.in", "nim.out");', 'int mkfifo(const char *, unsigned); mkfifo("nim.out", 0600);'])(
  'what %s leaves is never opened',
  async (body) => {
    const { message } = await onFiles(cProgram(body), { sandbox: false });
    expect(message).toBe("the program's nim.out is not a regular file");
  },
);

test.for([
  ['its output file', `${REOPEN} for (int i = 0; i < 1100000; i++) putchar(' ');`],
  ['other files', `for (char name[] = "a"; *name < 'e'; ++*name) fprintf(fopen(name, "w"), "%500000d", 1);`],
])('too much in %s is OLE', async ([, body]) => {
  const result = await judged(problemWith('file_io: nim\nlimits: { output: 1 }'), cProgram(body));
  expect([result.verdict, result.message]).toEqual(['OLE', expect.stringContaining('more than 1 MiB')]);
});

test('a run leaves nothing for the next, and writes nowhere else', async () => {
  const program = cProgram(`${REOPEN} ${COPY}
    char beside[4096];
    sprintf(beside, "%s.left", argv[0]);
    fopen("nim.in", "w");
    return !access("left", F_OK) || !fopen("left", "w") || fopen("../left", "w") || fopen(beside, "w");`);
  const tests = folderWith(echoTests(...Array.from({ length: 40 }, (_, at) => at), '7 '.repeat(50_000)));
  for (const jobs of [1, 2]) expect((await judged(tests, program, { fileIo: 'nim', jobs })).verdict).toBe('AC');
});

test.for(['../nim', 'a/b,c', 'a,a', 'a,b,c', '', '-'])('the name %j is refused', async (fileIo) => {
  await expect(onFiles(echo(), { fileIo })).rejects.toThrow(/file I\/O takes a name/);
});

test('an interactive problem refuses the key, by its line', async () => {
  const problem = problemWith('file_io: nim', { 'interact.ts': '' });
  await expect(judged(problem, echo())).rejects.toThrow(/problem\.yaml:2: an interactive problem has no file I\/O/);
});
