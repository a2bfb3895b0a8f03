import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { cProgram, cSource, echo } from '../../support/programs.js';

/** The input is what `echo` prints. */
const testsOf = (...pairs: string[][]) =>
  Object.fromEntries(
    pairs.flatMap(([output, answer], at) => [
      [`${at}.in`, output],
      [`${at}.out`, answer],
    ]),
  );
const SEVEN = cSource('int n; scanf("%d", &n); return n == 7 ? 42 : 43;');

test.for([
  [[], 'WA AC AC AC WA AC'],
  [['--tolerance', '1e-3'], 'AC AC AC AC WA AC'],
  [['--tolerance', '1e-9'], 'WA AC AC AC WA AC'],
  [['--exact'], 'WA WA WA AC WA WA'],
  [['--exact', '--ignore-case', '--tolerance', '0.01'], 'AC WA WA AC AC AC'],
] as const)('the flags %j change the comparison', async ([flags, verdicts]) => {
  const pairs = [
    ['0.3333', '0.333333'],
    ['1  2', '1 2'],
    ['1\n2', '1 2'],
    ['1 2 \r\n\n', '1 2'],
    ['a', 'A'],
    ['yes', 'YES'],
  ];
  const { stdout } = await grundy(['judge', folderWith(testsOf(...pairs)), echo(), '--all', '--json', ...flags]);
  expect(
    JSON.parse(stdout)
      .tests.map(({ verdict }) => verdict)
      .join(' '),
  ).toBe(verdicts);
});

test('stress takes the same flags', async () => {
  const words = [
    'stress',
    cProgram('puts("0.5  1");'),
    '-r',
    cProgram('puts("0.50001 1");'),
    '-i',
    'n:1..9',
    '-n',
    '3',
  ];
  expect(await grundy(words)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('--tolerance') });
  expect((await grundy([...words, '--tolerance', '1e-4'])).exitCode).toBe(0);
  expect((await grundy([...words, '--tolerance', '1e-4', '--exact'])).stdout).toContain('spacing counts');
});

test('--check replaces the comparison, and a checker that the folder could not use', async () => {
  const folder = folderWith({ ...testsOf(['007', '7']), 'check.sh': 'diff a b' });
  const check = fileWith('seven.c', SEVEN);
  expect((await grundy(['judge', folder, echo(), '--check', check])).exitCode).toBe(0);
  expect((await grundy(['judge', folder, cProgram('puts("8");'), '--check', check])).exitCode).toBe(1);
  await expect(judged('nim', echo(), { check, tolerance: 0.1 })).rejects.toThrow('--tolerance does not go with');
});

test.for([
  'grundy: 1\noutput_validator_args: float_tolerance 1e-3\nlimits: {time_limit: 1}',
  'validator_flags: float_tolerance 1e-3',
])('a problem.yaml works beside the tests, and letter case still counts: %#', async (yaml) => {
  const folder = folderWith({
    'problem.yaml': yaml,
    'in/1.txt': '0.3333',
    'out/1.txt': '0.33333',
    ...testsOf(['a', 'A']),
  });
  const { tests } = await judged(folder, echo(), { all: true });
  expect(tests.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual(['0 WA', '1 AC']);
});

test.for([
  { 'problem.yaml': 'name: Seven', 'checker.c': SEVEN },
  { 'problem.yaml': 'grundy: 1', 'check.c': SEVEN },
  { 'check.ts': "export default (_, output) => { if (Number(output.word('n')) !== 7) output.reject('not 7'); };" },
])('a checker works beside the tests: %#', async (files) => {
  const folder = folderWith({ ...testsOf(['007', '7']), ...files });
  expect((await judged(folder, echo())).verdict).toBe('AC');
  expect((await judged(folder, cProgram('puts("8");'))).verdict).toBe('WA');
});

test('beside the tests, a key that is not read is refused, and a reference answers', async () => {
  const scored = folderWith({ ...testsOf(['1', '1']), 'problem.yaml': 'type: scoring' });
  await expect(judged(scored, echo())).rejects.toThrow('unknown key "type"');
  const answered = folderWith({ '1.in': '', 'problem.yaml': '', 'reference.c': cSource('puts("4");') });
  expect((await judged(answered, join(answered, 'reference.c'))).verdict).toBe('AC');
});
