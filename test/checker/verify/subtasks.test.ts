import { expect, test } from 'vitest';
import { verified } from '../../support/packages.js';
import { problemWithSubtasks, THREE_SUBTASKS, wrongIf } from '../../support/subtasks.js';

const findingsOf = async (problem: string, audit: string) =>
  (await verified(problem)).findings.filter((line: string) => line.startsWith(audit));

test('weak subtasks are warnings', async () => {
  const problem = problemWithSubtasks([
    'name: tight, points: 1, where: 1 <= n <= 10',
    'name: loose, points: 1, where: n < 20',
    'name: none, points: 1, where: n == 999',
    'name: first, points: 1, where: n == 1',
    'name: even, points: 1, tests: [even, odd]',
  ]);
  expect(await findingsOf(problem, 'subtasks')).toEqual([
    'subtasks warning: subtask loose has the same tests as tight',
    'subtasks warning: no test of subtask loose reaches its bound n < 20; the nearest has 10',
    'subtasks warning: subtask none is empty, so it scores only if every test passes',
    'subtasks warning: subtask first has only samples',
    expect.stringContaining('subtask even: "odd" matches no test'),
    'subtasks warning: test secret/1000 is in no subtask, so it counts for no points',
  ]);
});

test('each submission gets its expected score', async () => {
  const small = wrongIf('n > 10');
  const problem = problemWithSubtasks(THREE_SUBTASKS, {
    'submissions/accepted/all.c': wrongIf('0'),
    'submissions/partially_accepted/all.c': wrongIf('0'),
    'submissions/partially_accepted/none.c': wrongIf('1'),
    ...Object.fromEntries(
      ['right', 'total', 'group', 'verdict', 'typo'].map((name) => [`submissions/rejected/${name}.c`, small]),
    ),
    'submissions/submissions.yaml': `
      rejected/right.c: { score: [25, 35], small: { permitted: [AC] }, secret/even: { score: 0 }, secret: { score: 30 } }
      rejected/total.c: { score: 50 }
      rejected/group.c: { small: { score: 0 } }
      rejected/verdict.c: { full: { permitted: [AC] } }
      rejected/typo.c: { smal: { permitted: [AC] } }`,
  });
  expect(await findingsOf(problem, 'submissions error')).toEqual([
    'submissions error: partially_accepted/all.c got the full score of 100',
    'submissions error: partially_accepted/none.c got no points',
    'submissions error: rejected/group.c scored 30 on small, not 0',
    'submissions error: rejected/total.c scored 30, not 50',
    'submissions error: rejected/typo.c is expected to get verdicts on smal, which is no subtask or test',
    expect.stringContaining('rejected/verdict.c got WA on test secret/1000'),
  ]);
});

test('an expected score for a submission that is not there gets a warning', async () => {
  const problem = problemWithSubtasks(['name: all, points: 1'], {
    'submissions/accepted/echo.c': wrongIf('0'),
    'submissions/submissions.yaml': 'accepted/eho.c: { score: 0 }',
  });
  expect((await verified(problem)).findings).toContainEqual(
    expect.stringContaining(
      '"accepted/eho.c" in submissions.yaml matches no submission. Did you mean "accepted/echo.c"?',
    ),
  );
});
