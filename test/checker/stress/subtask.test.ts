import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { data, icpcPackage, LEGACY } from '../../support/packages.js';
import { cSource } from '../../support/programs.js';
import { problemWithSubtasks, THREE_SUBTASKS, wrongIf } from '../../support/subtasks.js';
import { stressed } from './programs.js';

const wrong = (condition: string) => fileWith('a.c', wrongIf(condition));
const within = (problem: string, condition: string, subtask: string, ...flags: string[]) =>
  stressed([problem, wrong(condition), '--runs', '150', '--subtask', subtask, ...flags]);

test("no generator's input leaves the subtask", async () => {
  const seeded = { 'generators/seeded.c': cSource('printf("%d\\n", 1 + atoi(argv[1]) % 1000);') };
  expect(await within(problemWithSubtasks(THREE_SUBTASKS, seeded), 'n > 10', 'small')).toMatchObject({ verdict: 'AC' });
});

test('a failure is shrunk inside the subtask, and counts there once it is saved', async () => {
  const problem = problemWithSubtasks(['name: high, points: 40, where: n >= 500', 'name: all, points: 60']);
  expect(await judged(problem, wrong('n > 5 && n % 2'))).toMatchObject({ score: 100 });
  expect(await within(problem, 'n > 5 && n % 2', 'high', '--save')).toMatchObject({
    counterexample: { input: '501\n' },
    stderr: expect.stringMatching(/^Saved as .*data\/secret\/regression/),
  });
  expect(await judged(problem, wrong('n > 5 && n % 2'))).toMatchObject({ score: 0 });
  const { stdout } = await grundy(['generate', problem, '--subtask', 'high', '--largest', '--shape', 'min']);
  expect(stdout).toBe('500');
});

test('a subtask that lists its tests is drawn from their generators, and saved where its pattern finds it', async () => {
  const problem = problemWithSubtasks(THREE_SUBTASKS);
  expect(await within(problem, 'n % 2', 'even')).toMatchObject({ verdict: 'AC' });
  const { counterexample, stderr } = await within(problem, 'n % 7 == 0', 'even', '--save');
  expect(Number(counterexample.input) % 14).toBe(0);
  expect(stderr).toMatch(/^Saved as .*data\/secret\/even\/regression/);
  expect(await judged(problem, wrong('n % 7 == 0'))).toMatchObject({ score: 30 });
});

test('judge saves a test of a scored problem', async () => {
  const problem = problemWithSubtasks(THREE_SUBTASKS);
  await grundy(['judge', problem, wrong('n > 5 && n != 10'), '--save']);
  expect(await judged(problem, wrong('n == 6'))).toMatchObject({ score: 20 });
});

function scoredPackage(flags: (max: number) => string) {
  const group = (max: number) => `accept_score: 50\ngrader_flags: min\n${flags(max)}`;
  return icpcPackage(`${LEGACY}type: scoring`, data({ 'secret/g1/1': 2, 'secret/g1/2': 8, 'secret/g2/1': 900 }), {
    'data/secret/g1/testdata.yaml': group(10),
    'data/secret/g2/testdata.yaml': group(1000),
    'input_validators/range.c': cSource(
      'int n; scanf("%d", &n); return n >= 1 && (argc < 2 || n <= atoi(argv[1])) ? 42 : 43;',
    ),
    'submissions/accepted/a.c': wrongIf('0'),
  });
}

test("a package's group is drawn by its validator's arguments, and takes the saved test", async () => {
  const problem = scoredPackage((max) => `input_validator_flags: ${max}`);
  expect(await within(problem, 'n > 10', 'g1')).toMatchObject({ verdict: 'AC' });
  expect(await within(problem, 'n % 2 && n > 4', 'secret/g1', '--save')).toMatchObject({
    counterexample: { input: '5\n', validity: 'validator', group: 'secret/g1' },
    stderr: expect.stringMatching(/^Saved as .*data\/secret\/g1\/regression/),
  });
});

test('a test that no group can take is tried by judge, and changes no score', async () => {
  const problem = scoredPackage(() => '');
  const cwd = folderWith();
  await stressed([problem, wrong('n == 3'), '--input', 'n:1..9', '--save'], {
    cwd,
  });
  const { stdout } = await grundy(['judge', problem, wrong('n == 3'), '--json', '--no-shrink'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'WA', score: 100 });
});

test.for<[() => string, string[], string]>([
  [() => 'nim', ['a'], 'the problem has no subtasks'],
  [() => problemWithSubtasks(THREE_SUBTASKS), ['smal'], 'no subtask "smal". Did you mean "small"?'],
  [() => problemWithSubtasks(THREE_SUBTASKS), ['small', '--input', 'n:1..9'], 'Give only one of the two'],
  [() => problemWithSubtasks(['name: a, points: 1, tests: "5"']), ['a'], 'Give --generator'],
  [() => scoredPackage(() => ''), ['g1'], 'no arguments of an input validator tell secret/g1 from the other groups'],
])('a subtask that it cannot draw from is refused: %#', async ([create, [subtask, ...flags], message]) => {
  expect(await within(create(), '0', subtask, ...flags)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});
