import { expect, test } from 'vitest';
import { judge, loadProblem, resultOf } from '../../../checker/index.js';
import { folderWith } from '../../support/files.js';
import { cProgram, echoTests } from '../../support/programs.js';

function subtask(name: string, members: unknown[], points: number, more = {}) {
  const testScoring = { accepted: points, checkerScore: 'bounded' };
  return { name, members, aggregation: 'min', maxScore: points, testScoring, ...more };
}

function withGroups(problem, ...members) {
  const maxScore = members.reduce((sum, group) => sum + group.maxScore, 0);
  return { ...problem, scoring: { name: '', members, aggregation: 'sum', maxScore } };
}

const fourTests = await loadProblem(folderWith(echoTests(1, 2, 3, 4)));
const wrongOn = (wrong: number) => cProgram(`int n; scanf("%d", &n); printf("%d", n == ${wrong} ? 0 : n);`);

test.for([
  [0, '1 2 3 4', [30, 70]],
  [1, '1 2 3 4', [0, 70]],
  [2, '1 2', [0, 0]],
  [3, '1 2 3', [30, 0]],
] as const)('a test in two groups runs once and counts in both, when test %i fails', async ([wrong, names, scores]) => {
  const problem = withGroups(fourTests, subtask('a', ['1', '2'], 30), subtask('b', ['2', '3', '4'], 70));
  for (const jobs of [1, 3]) {
    const { tests, groups, score } = await resultOf(judge(problem, wrongOn(wrong), { jobs }));
    expect(tests.map(({ name }) => name).join(' ')).toBe(names);
    expect([groups.map((group) => group.score), score]).toEqual([scores, scores[0] + scores[1]]);
  }
});

test("a test's limit is the user's, else its own, else the strictest of its groups'", async () => {
  const large = cProgram(
    'static volatile char bytes[100 << 20]; int n; scanf("%d", &n); for (int i = 0; i < sizeof bytes; i += 4096) bytes[i] = 1; printf("%d", n);',
  );
  const stored = fourTests.tests.stored.map((one) =>
    one.name === '4' ? { ...one, settings: { limits: { memoryMib: 200 } } } : one,
  );
  const problem = withGroups(
    { ...fourTests, tests: { ...fourTests.tests, stored } },
    subtask('roomy', ['1', '2'], 50),
    subtask('tight', ['2', '3', '4'], 50, { limits: { memoryMib: 50 } }),
  );
  const verdicts = async (options = {}) =>
    (await resultOf(judge(problem, large, { all: true, ...options }))).tests.map(({ verdict }) => verdict).join(' ');
  expect(await verdicts()).toBe('AC MLE MLE AC');
  expect(await verdicts({ memoryLimit: 300 })).toBe('AC AC AC AC');
});
