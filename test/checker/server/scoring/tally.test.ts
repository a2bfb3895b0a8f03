import { expect, test } from 'vitest';
import { Board } from '../../../../checker/server/scoring/board.js';
import { type Attempt, type Scoring, computeTally } from '../../../../checker/server/scoring/tally.js';
import { MINUTE } from '../../../../checker/server/base/time.js';

const ICPC: Scoring = {
  rules: 'icpc',
  problems: ['A', 'B'],
  start: 0,
  end: 300 * MINUTE,
  lateMs: 0,
  latePenalty: 0,
  hiddenFrom: Infinity,
};
const FROZEN = { ...ICPC, hiddenFrom: 240 * MINUTE };

/** "A WA 10" is a wrong answer to A in minute 10, "?" is not judged yet, and "A WA 10 30+0" has the groups' points. */
function attemptsOf(text: string): Attempt[] {
  return text.split(', ').map((attempt) => {
    const [problem, verdict, minute, points] = attempt.split(' ');
    const groups = (points?.split('+') ?? []).map((score, index) => ({ name: `g${index}`, score: Number(score) }));
    return {
      id: 1 + Number(minute) * MINUTE,
      problem,
      submittedAt: Number(minute) * MINUTE,
      groups,
      verdict: verdict === '?' ? null : (verdict as Attempt['verdict']),
      solves: verdict === 'AC',
      maxScore: points ? 100 : null,
      score: points ? groups.reduce((sum, { score }) => sum + score, 0) : null,
    };
  });
}

test.for([
  ['A AC 10.9', 1, 10],
  ['A WA 1, A TLE 2, A MLE 3, A OLE 4, A RTE 5, A AC 10', 1, 110],
  ['A CE 1, A JE 2, A AC 10', 1, 10],
  ['A AC 10, A WA 20, A AC 30', 1, 10],
  ['A WA 1, B AC 10', 1, 10],
  ['A WA 1, B AC 10, A AC 50', 2, 80],
  ['A AC -0.1, B AC 300', 0, 0],
  ['A AC 0, B AC 299.99', 2, 299],
  ['C AC 10', 0, 0],
] as const)('under ICPC rules, %s solves %i with a penalty of %i', ([attempts, score, penalty]) => {
  expect(computeTally(attemptsOf(attempts), ICPC)).toMatchObject({ score, penalty });
});

test.for([
  ['A WA 1 30+0+0, A WA 2 0+20+0', 50],
  ['A WA 1 30+20+0, A WA 2 0+0+0, A CE 3', 50],
  ['A WA 1 10+5, A WA 2 7.5+12.5, B WA 3 1+0', 23.5],
  ['A WA 1 0.1+0, A WA 2 0+0.2', 0.3],
  ['A WA 1, A AC 2, B WA 3', 100],
] as const)('under IOI rules, %s scores %d', ([attempts, score]) => {
  expect(computeTally(attemptsOf(attempts), { ...ICPC, rules: 'ioi' })).toMatchObject({ score, penalty: 0 });
});

test.for([
  ['A WA 1 30+0, A WA 2 0+20', 30, undefined],
  ['A WA 1 30+0, A CE 2', 30, undefined],
  ['A WA 1 30+0, A AC 200 50+50', 75, true],
  ['A WA 199.9 50+30, A AC 200 50+50', 80, undefined],
  ['A WA 1 50+25, A AC 200 50+50', 75, undefined],
  ['A AC 300 50+50', 0, undefined],
] as const)('in a homework that is due in minute 200 and then takes 25%%, %s scores %d', ([attempts, score, late]) => {
  const homework = { ...ICPC, rules: 'homework', lateMs: 100 * MINUTE, latePenalty: 25 } as const;
  const [cell] = computeTally(attemptsOf(attempts), homework).cells;
  expect([cell.score, cell.late]).toEqual([score, late]);
});

test.for([
  ['A AC 1 50+50, A WA 2 0+20', 20, null],
  ['A AC 1 50+50, A CE 2', 0, null],
  ['A WA 1 50+0, A WA 2 0+50', 50, null],
  ['A WA 1 0+0, A AC 2 50+50', 100, 2],
  ['A AC 1 50+50, A WA 300 0+0', 100, 1],
] as const)('under OI rules, %s scores %d', ([attempts, score, solvedAt]) => {
  expect(computeTally(attemptsOf(attempts), { ...ICPC, rules: 'oi' }).cells[0]).toMatchObject({ score, solvedAt });
});

test.for(['icpc', 'ioi', 'oi'] as const)('a freeze makes all verdicts look the same under %s rules', (rules) => {
  const shown = (first: string, second: string) =>
    computeTally(attemptsOf(`A WA 239 5+0, A ${first}, A ${second}`), { ...FROZEN, rules });
  const unjudged = shown('? 240', '? 250');
  expect(unjudged.cells[0]).toMatchObject({ tries: 1, pending: 2, solvedAt: null });
  for (const first of ['AC 240 50+50', 'WA 240 50+0', 'CE 240', 'JE 240'])
    for (const second of ['AC 250 50+50', 'WA 250 0+50']) expect(shown(first, second)).toEqual(unjudged);
});

test('a board ranks by solves, then penalty, then the last solve, and equals share a rank', () => {
  const board = new Board({ ...ICPC, labelled: ICPC.problems });
  const entrants = {
    slow: 'A AC 100, B AC 200',
    late: 'A AC 5, B AC 55',
    even: 'A AC 30, B AC 30.5',
    same: 'B AC 30.2, A AC 30.9',
    fast: 'A AC 1',
    none: 'B WA 1',
  };
  Object.entries(entrants).forEach(([name, attempts], id) =>
    board.set(id, { user: { name, displayName: name }, tally: computeTally(attemptsOf(attempts), ICPC) }),
  );
  const rows = board.rows().map(({ rank, user, cells }) => [rank, user.name, cells.findIndex(({ first }) => first)]);
  expect(rows.join(' ')).toBe('1,even,-1 1,same,1 3,late,-1 4,slow,-1 5,fast,0 6,none,-1');
  expect(board.problems()).toEqual([
    { label: 'A', solved: 5, tried: 5 },
    { label: 'B', solved: 4, tried: 5 },
  ]);
});

test('a JE is pending, until an earlier submission has solved the problem', () => {
  const cellOf = (attempts: string) => computeTally(attemptsOf(attempts), ICPC).cells[0];
  expect(cellOf('A WA 1, A JE 2')).toMatchObject({ tries: 1, pending: 1, solvedAt: null });
  expect(cellOf('A JE 1, A AC 2')).toMatchObject({ tries: 1, pending: 1, solvedAt: 2 });
  expect(cellOf('A AC 1, A JE 2')).toMatchObject({ tries: 1, pending: 0, solvedAt: 1 });
});

test.for([
  ['A ? 5', []],
  ['A JE 5', []],
  ['A WA 5', ['ada']],
  ['A CE 5', ['ada']],
  ['A AC 5', ['bob']],
  ['A ? 4, A AC 5', []],
  ['A ? 15, B ? 5', ['ada']],
] as const)('if ada solves A in minute 10 and bob has %s, the first to solve is %j', ([attempts, firsts]) => {
  const board = new Board({ ...ICPC, labelled: ICPC.problems });
  Object.entries({ ada: 'A AC 10', bob: attempts }).forEach(([name, own], id) =>
    board.set(id, { user: { name, displayName: name }, tally: computeTally(attemptsOf(own), ICPC) }),
  );
  expect(board.rows().flatMap(({ user, cells }) => (cells[0].first ? user.name : []))).toEqual(firsts);
});

test('under IOI rules, the submission that completes the points solves the problem', () => {
  const cellOf = (attempts: string) => computeTally(attemptsOf(attempts), { ...ICPC, rules: 'ioi' }).cells[0];
  const partial = 'A WA 1 20+0+0, A WA 2 0+30+0';
  expect(cellOf(partial)).toMatchObject({ score: 50, solvedAt: null });
  expect(cellOf(`${partial}, A WA 3 0+0+50, A WA 4 0+0+0`)).toMatchObject({ score: 100, solvedAt: 3, tries: 3 });
});

test('under OI rules, thirds of the points add up to the whole', () => {
  const third = 100 / 3;
  const attempts = attemptsOf(`A WA 1 ${third}, B WA 2 ${third}, C WA 3 ${third}`);
  expect(computeTally(attempts, { ...ICPC, rules: 'oi', problems: ['A', 'B', 'C'] }).score).toBe(100);
});
