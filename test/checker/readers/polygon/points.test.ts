import { expect, test } from 'vitest';
import { loadProblem } from '../../../../checker/index.js';
import { judged } from '../../../support/grundy.js';
import { numbered, polygonPackage } from '../../../support/polygon.js';
import { cProgram, echo } from '../../../support/programs.js';
import { AWARDS } from '../../../support/testlib.js';

/** Each group is its attributes, then the groups that it depends on. */
function groups(declared: Record<string, string[]>) {
  const each = Object.entries(declared).map(([name, [attributes, ...needs]]) => {
    const dependencies = needs.map((group) => `<dependency group="${group}"/>`).join('');
    return `<group name="${name}" ${attributes}><dependencies>${dependencies}</dependencies></group>`;
  });
  return `<groups>${each.join('')}</groups>`;
}

/** Tests from words such as `a:10`, a group and points. */
const testsOf = (words: string) => words.split(' ').map((word) => word.replace(/(\w*):(.*)/, 'group="$1" points="$2"'));

const [EACH, WHOLE] = ['points-policy="each-test"', 'points-policy="complete-group"'];

test.for<[string, string, Record<string, string[]>, number]>([
  ['tests with no group add up', ':10 :20 :30.5 :39.5', {}, 80],
  ['each test counts by itself', 'a:10 a:20 a:30 b:40', { a: [EACH], b: [EACH] }, 80],
  ['a complete group is all or nothing', 'a:10 a:20 b:70 b:0', { a: [WHOLE], b: [WHOLE] }, 70],
  ['a group may hold the points', 'a:0 b:0 b:0 a:0', { a: [`${WHOLE} points="35"`], b: [`${WHOLE} points="65"`] }, 35],
  [
    'a failed dependency gives nothing',
    'a:10 b:20 c:30 d:40',
    { a: [EACH], b: [EACH], c: [WHOLE, 'b'], d: [EACH, 'a'] },
    50,
  ],
  ['dependencies are transitive', 'a:10 b:20 c:30 d:40', { a: [EACH], b: [EACH], c: [WHOLE, 'b'], d: [EACH, 'c'] }, 10],
  ['a dependency may come later', 'a:10 b:20 c:30 c:40', { a: [WHOLE, 'b'], b: [WHOLE], c: [WHOLE] }, 70],
])('where test 2 fails, %s', async ([, tests, declared, score]) => {
  const folder = polygonPackage({ tests: testsOf(tests), testset: groups(declared) }, numbered(1, 2, 3, 4));
  const failsTwo = cProgram('int digit = getchar(); putchar(digit + (digit == 50));');
  for (const options of [{ jobs: 1 }, { jobs: 4 }, { all: true }])
    expect(await judged(folder, failsTwo, options)).toMatchObject({ verdict: 'WA', score, maxScore: 100 });
  expect(await judged(folder, echo())).toMatchObject({ verdict: 'AC', score: 100 });
});

const PERCENT = 'treat-points-from-checker-as-percent="true"';

test.for<[string, string, string, number[], string, number]>([
  ['', EACH, 'a:40 a:60', [40, 60], 'AC', 100],
  ['', EACH, 'a:40 a:60', [10, 60], 'WA', 70],
  [PERCENT, EACH, 'a:40 a:60', [50, 100], 'WA', 80],
  [PERCENT, WHOLE, 'a:100 a:0', [80, 30], 'WA', 30],
  ['', EACH, 'a:0 a:0', [7, 500], 'AC', 507],
])("a checker's points under <%s %s>, on %s", async ([judging, policy, tests, points, verdict, score]) => {
  const parts = { judging, tests: testsOf(tests), testset: groups({ a: [policy] }) };
  const folder = polygonPackage(parts, numbered(...points), { 'files/check.c': AWARDS });
  expect(await judged(folder, echo())).toMatchObject({ verdict, score });
});

test('no points from the checker fail a test that is worth none, and the groups that depend on it', async () => {
  const parts = { tests: testsOf('s:0 a:100'), testset: groups({ s: [WHOLE], a: [WHOLE, 's'] }) };
  const result = (sample: number) =>
    judged(polygonPackage(parts, numbered(sample, 100), { 'files/check.c': AWARDS }), echo());
  expect(await result(0)).toMatchObject({ verdict: 'WA', score: 0 });
  expect(await result(1)).toMatchObject({ verdict: 'AC', score: 100 });
});

test.for<[RegExp, Record<string, string[]>]>([
  [/form a cycle/, { a: [EACH, 'b'], b: [EACH, 'a'] }],
  [/names no group "c"/, { a: [EACH], b: [EACH, 'c'] }],
  [/limit of 1000 groups/, Object.fromEntries(Array.from({ length: 1001 }, (_, name) => [name, [EACH]]))],
])('groups are refused with %s', async ([message, declared]) => {
  const folder = polygonPackage({ tests: testsOf('a:1 b:1'), testset: groups(declared) }, numbered(1, 2));
  await expect(loadProblem(folder)).rejects.toThrow(message);
});
