import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../checker/index.js';
import { fileWith, folderWith, writeFiles } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { cSource, echoTests } from '../../support/programs.js';
import { problemWithSubtasks, THREE_SUBTASKS, wrongIf } from '../../support/subtasks.js';

async function scoresOf(problem: string, condition: string, options = {}) {
  const { groups, score, maxScore } = await judged(problem, fileWith('a.c', wrongIf(condition)), options);
  return `${groups!.map((group) => group.score).join(' + ')} = ${score} of ${maxScore}`;
}

const three = problemWithSubtasks(THREE_SUBTASKS);

test.for([
  ['0', '30 + 20 + 50 = 100 of 100'],
  ['n > 10', '30 + 0 + 0 = 30 of 100'],
  ['n == 1', '0 + 20 + 0 = 20 of 100'],
  ['n == 20', '30 + 0 + 0 = 30 of 100'],
  ['n > 20 && n < 1000', '30 + 0 + 0 = 30 of 100'],
  ['n == 1000', '30 + 20 + 0 = 50 of 100'],
])('a solution that is wrong if %s scores %s', async ([condition, scores]) => {
  expect(await scoresOf(three, condition)).toBe(scores);
  expect(await scoresOf(three, condition, { all: true })).toBe(scores);
});

const shared = problemWithSubtasks([
  'name: last, points: 1, tests: "1000", requires: each',
  'name: each, points: 10, where: n <= 10, scoring: each-test, requires: [even]',
  'name: even, points: 100, tests: even, where: n <= 20',
]);

test.for([
  ['n == 1', '1 + 10 + 100 = 111 of 111'],
  ['n == 5', '0 + 5 + 100 = 105 of 111'],
  ['n == 20', '0 + 0 + 0 = 0 of 111'],
  ['n > 20 && n < 1000', '1 + 10 + 100 = 111 of 111'],
])('with shares and requirements, one that is wrong if %s scores %s', async ([condition, scores]) => {
  expect(await scoresOf(shared, condition)).toBe(scores);
});

test('a pattern that starts with secret finds generated tests too', async () => {
  const problem = problemWithSubtasks([
    'name: a, points: 1, tests: secret',
    'name: b, points: 2, tests: secret/even/*',
  ]);
  expect(await scoresOf(problem, 'n > 20 && n < 1000')).toBe('0 + 0 = 0 of 3');
  expect(await scoresOf(problem, 'n == 1')).toBe('1 + 2 = 3 of 3');
});

test('an empty subtask gives nothing away, and judge warns of it', async () => {
  const problem = problemWithSubtasks(['name: none, points: 40, tests: [evn/*]', 'name: all, points: 60']);
  expect(await scoresOf(problem, 'n == 5')).toBe('0 + 0 = 0 of 100');
  expect(await grundy(['judge', problem, fileWith('a.c', wrongIf('0'))])).toMatchObject({
    stdout: expect.stringContaining('100 / 100'),
    stderr: expect.stringMatching(/"evn\/\*" matches no test\. Did you mean "even\/\*"\?\n.*subtask none is empty/),
  });
});

test('a changed test is filed again', async () => {
  const problem = problemWithSubtasks(THREE_SUBTASKS);
  expect(await scoresOf(problem, 'n == 7')).toContain('= 100');
  writeFiles(problem, { 'data/secret/1000.in': '7\n', 'data/secret/1000.ans': '7\n' });
  expect(await scoresOf(problem, 'n == 7')).toContain('= 20');
});

test('subtasks may list the tests of a plain folder', async () => {
  const spec = 'subtasks:\n  - { name: 1, points: 25, tests: [1, 2] }\n  - { name: 2, points: 75, requires: 1 }';
  expect(await scoresOf(folderWith({ ...echoTests(1, 2, 3), 'problem.yaml': spec }), 'n == 3')).toBe(
    '25 + 0 = 25 of 100',
  );
});

test('grade gives each student the score', async () => {
  const folder = folderWith({
    [`ada/${basename(three)}.c`]: wrongIf('0'),
    [`bob/${basename(three)}.c`]: wrongIf('n > 10'),
  });
  expect((await grundy(['grade', '--problems', three, '--sources', folder])).stdout).toMatch(/ada .*100[^]*bob .*30/);
});

test.for([
  ['where: N <= 5', {}, 'subtask a: no test has a whole number called "N". The format\'s names are: n.'],
  ['where: n <= 5', { 'generators/sample.c': cSource('puts("999");') }, 'both give a test called sample/1'],
  ['where: n <= i', {}, 'n is in no list'],
  ['where: n <= 5', { 'data/secret/5.in': '0\n' }, 'test secret/5 breaks the format at line 1'],
] as const)('%s is JE if tests could be misfiled', async ([keys, files, message]) => {
  const result = await judged(
    problemWithSubtasks([`name: a, points: 1, ${keys}`], files),
    fileWith('a.c', wrongIf('0')),
  );
  expect(result).toMatchObject({ verdict: 'JE', score: null, message: expect.stringContaining(message) });
});

test.for([
  ['name: b', /:4: subtasks.1.points: expected a number/],
  ['name: b, points: -1', /expected a number from 0/],
  ['points: 1', /expected a name/],
  ['name: A, points: 1', /:4: subtask A: an earlier subtask has the same name/],
  ['name: x/y, points: 1', /a name has up to 60 letters/],
  ['name: sample, points: 1', /the name of a folder of tests/],
  ['name: b, points: 1, were: n < 5', /unknown key "were". Did you mean "where"\?/],
  ['name: b, points: 1, where: n <', /:4: subtask b: expected a number or a name, found the end\n {2}n <\n {5}\^/],
  ['name: b, points: 1, where: ', /expected a condition/],
  ['name: b, points: 1, where: ! n > 5', /Put the condition in quotes/],
  ['name: b, points: 1, tests: []', /it needs a pattern/],
  ['name: b, points: 1, scoring: sum', /expected all-or-nothing or each-test/],
  ['name: b, points: 1, requires: [aa]', /no subtask is called "aa". Did you mean "a"\?/],
  ['name: b, points: 1, requires: b', /it requires itself/],
  ['name: b, points: 1, requires: c }\n  - { name: c, points: 1, requires: b', /in a cycle/],
] as const)('{ %s } is refused', async ([keys, message]) => {
  await expect(loadProblem(problemWithSubtasks(['name: a, points: 1', keys]))).rejects.toThrow(message);
});

test('a condition needs a format, and the list a subtask', async () => {
  const problem = writeFiles(problemWithSubtasks(THREE_SUBTASKS), { 'input.ts': null });
  await expect(loadProblem(problem)).rejects.toThrow('a condition needs an input.ts');
  await expect(loadProblem(writeFiles(problem, { 'problem.yaml': 'grundy: 1\nsubtasks: []' }))).rejects.toThrow(
    'is empty',
  );
});
