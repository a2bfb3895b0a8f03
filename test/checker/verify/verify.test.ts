import { expect, test } from 'vitest';
import type { Files } from '../../support/files.js';
import { verified } from '../../support/packages.js';
import { check, generator, RIGHT, smallProblem, submission } from './small-problem.js';

const SOUND_CHECK = `if (output.keyword('Yes', 'No') !== answer.word('the answer')) output.reject('wrong winner');`;
const YES = submission('puts("Yes");');

test('a sound problem has no finding, and a second time nothing is compiled or generated', async () => {
  const folder = smallProblem({
    'check.ts': check(SOUND_CHECK),
    'generators/edge.ts': generator(1, 3, 333, 1e9),
    'submissions/wrong_answer/yes.c': submission('puts("yes");'),
    'submissions/run_time_error/abort.c': submission(`if (n == 3) abort(); ${RIGHT}`),
  });
  const first = await verified(folder);
  expect(first).toMatchObject({ ok: true, findings: [], events: expect.arrayContaining(['compiling', 'generating']) });
  expect(first.audits.map(({ name }) => name).join()).toBe(
    'inputs,generators,answers,check,reference,submissions,time-limit',
  );
  const second = await verified(folder);
  expect(second.ok).toBe(true);
  expect(second.events.filter((type) => type === 'compiling' || type === 'generating')).toEqual([]);
});

test.for<[string, Files, RegExp]>([
  ['a sample out of bounds', { 'data/sample/1.in': '0\n' }, /^inputs error: test sample\/1 is not valid.*n is 0/],
  ['a saved test out of bounds, with no answer', { 'data/secret/1.in': '0\n' }, /^inputs error: .*n is 0.*secret\/1/],
  ['a saved test with a stray space', { 'data/secret/1.in': ' 5\n' }, /^inputs error: test secret\/1 is not valid/],
  [
    'a generated test out of bounds',
    { 'generators/edge.ts': generator(1, 2e9) },
    /^inputs error: generators\/edge\.ts:\d+: .*breaks the format.*edge\/t2/,
  ],
  [
    'a generator that uses Math.random',
    { 'generators/loose.ts': generator('1 + Math.floor(Math.random() * 1e9)') },
    /^generators error: generators\/loose\.ts is not deterministic/,
  ],
  [
    'a generator whose tests depend on their order',
    { 'generators/count.ts': `let count = 10; ${generator('count++', 'count++')}` },
    /^generators error: generators\/count\.ts is not deterministic/,
  ],
  [
    'a generator program seeded from the clock',
    {
      'problem.yaml': 'grundy: 1\ngenerators: { clock.c: { count: 1 } }',
      'generators/clock.c':
        '#include <stdio.h>\n#include <time.h>\nint main() { printf("%ld\\n", time(0) % 1000000 + 9); }',
    },
    /^generators error: generators\/clock\.c is not deterministic/,
  ],
  ['a wrong sample', { 'data/sample/1.ans': 'No\n' }, /^answers error: the stored answer of sample\/1 is wrong/],
  [
    'a check that rejects the reference',
    { 'check.ts': check(`output.keyword('Yes');`) },
    /^check error: the check rejects the answer of test edge\/t2/,
  ],
  [
    'a check that accepts anything',
    { 'check.ts': check(`while (!output.atEnd()) output.word('any');`) },
    /^check error: the check accepts nonsense/,
  ],
  [
    'a check that accepts an empty output',
    { 'check.ts': check(`if (!output.atEnd()) { ${SOUND_CHECK} }`) },
    /^check error: the check accepts an empty output/,
  ],
  [
    'a check that crashes on junk',
    { 'check.ts': check(`({ Yes() {}, No() {} })[output.word('the winner')]();`) },
    /^check error: the check fails on nonsense, where it should reject: check\.ts:1/,
  ],
  [
    'a reference that is wrong only where no test looks',
    { 'reference.ts': `export default (n) => (n % 3 || n === 6 ? 'Yes' : 'No');` },
    /^reference error: on "6" the reference answers "Yes" and search "No"/,
  ],
  [
    'rules with no positions',
    { 'rules.ts': `export const positions = () => []; export default () => 'Yes';` },
    /^reference error: positions\(\) yields no input/,
  ],
  [
    'a wrong submission in accepted',
    { 'submissions/accepted/yes.c': YES },
    /^submissions error: accepted\/yes\.c got WA on test edge\/t2/,
  ],
  [
    'a right submission in wrong_answer',
    { 'submissions/wrong_answer/right.c': submission(RIGHT) },
    /^submissions error: wrong_answer\/right\.c got WA on no test/,
  ],
  [
    'a wrong submission in time_limit_exceeded',
    { 'submissions/time_limit_exceeded/yes.c': YES },
    /^submissions error: time_limit_exceeded\/yes\.c got WA/,
  ],
  [
    'a wrong answer that crashes on a later test',
    { 'submissions/wrong_answer/crash.c': submission('if (n > 300) abort(); puts("Yes");') },
    /^submissions error: wrong_answer\/crash\.c got RTE on test edge\/t4/,
  ],
  [
    'a submission that does not compile',
    { 'submissions/rejected/typo.c': 'int main(' },
    /^submissions error: rejected\/typo\.c got CE/,
  ],
  [
    'a folder that names no verdict',
    { 'submissions/wrong-answer/yes.c': YES },
    /^submissions error: .*Did you mean "wrong_answer"/,
  ],
])('it fails on %s', async ([, changes, finding]) => {
  expect(await verified(smallProblem(changes))).toMatchObject({
    ok: false,
    findings: expect.arrayContaining([expect.stringMatching(finding)]),
  });
});

test.for<[string, Files, string]>([
  [
    'a lower bound never reached',
    { 'generators/edge.ts': generator(2, 3, 1e9) },
    'inputs warning: no test has n at its lower bound (1)',
  ],
  [
    'an upper bound never reached',
    { 'generators/edge.ts': generator(1, 3, 1e9 - 1) },
    'inputs warning: no test has n at its upper bound (1000000000)',
  ],
  ['duplicate tests', { 'data/secret/1.in': '300\r\n' }, 'inputs warning: test edge/t3 has the same input as secret/1'],
  [
    'lopsided answers',
    { 'generators/edge.ts': generator(1, 2, 3, 5, 7, 8, 10, 11, 1e9) },
    'answers warning: the answers are lopsided: 90% start with "Yes"',
  ],
  [
    'a check that ignores what follows the answer',
    { 'check.ts': check(`${SOUND_CHECK} while (!output.atEnd()) output.word('any');`) },
    'check warning: the check accepts the answer with one more token',
  ],
  [
    'an accepted submission near the time limit',
    {
      'problem.yaml': 'grundy: 1\nlimits: { time_limit: 1 }',
      'submissions/accepted/slow.c': `#include <time.h>\n${submission(`while (n == 3 && clock() < 0.55 * CLOCKS_PER_SEC); ${RIGHT}`)}`,
    },
    'time-limit warning: accepted/slow.c is near the time limit',
  ],
  [
    'a submission in no known language',
    { 'submissions/accepted/right.unknown': 'x' },
    'submissions warning: accepted/right.unknown was skipped',
  ],
  ['no accepted submission', { submissions: null }, 'submissions warning: no submission is accepted'],
])('it only warns of %s', async ([, changes, finding]) => {
  const { ok, findings } = await verified(smallProblem(changes));
  expect([ok, ...new Set(findings.map((found) => found.slice(0, finding.length)))]).toEqual([true, finding]);
});
