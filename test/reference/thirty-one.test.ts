import { Solver, thirtyOne } from 'grundy/reference';
import { expect, test } from 'vitest';

const { explain, rules, wins, winningMoves } = thirtyOne;
const FULL = [4, 4, 4, 4, 4, 4];
const solver = new Solver(rules);

function differs(position) {
  return (
    wins(position) !== (solver.outcome(position) === 'win') ||
    winningMoves(position).join() !== solver.winningMoves(position).join()
  );
}

test('the table gives the outcome and the winning moves that the solver finds', () => {
  const positions = [];
  for (let counts = 0; counts < 3 ** 6; counts++) {
    const uses = Array.from(counts.toString(3).padStart(6, '0'), Number);
    for (let stones = 0; stones <= 43; stones++) positions.push({ stones, uses });
  }
  for (const stones of [29, 31, 44, 68, 84]) positions.push({ stones, uses: FULL });
  expect(positions.filter(differs)).toEqual([]);
});

test('31 is won by 1, 2 and 5 only', () => {
  expect(winningMoves({ stones: 31, uses: FULL })).toEqual([1, 2, 5]);
});

test('the rule of multiples of 7 fails at thirteen piles', () => {
  const piles = Array.from({ length: 85 }, (_, stones) => stones);
  expect(piles.filter((stones) => wins({ stones, uses: FULL }) !== (stones % 7 !== 0))).toEqual([
    29, 36, 38, 44, 52, 53, 58, 59, 60, 64, 66, 67, 68,
  ]);
});

test.for([
  { stones: 85, uses: FULL },
  { stones: -1, uses: FULL },
  { stones: 1.5, uses: FULL },
  { stones: 5, uses: [5, 0, 0, 0, 0, 0] },
  { stones: 5, uses: [1] },
])('$stones stones with $uses are outside the table', (position) => {
  expect(() => wins(position)).toThrow('expected 0..84 stones');
  expect(() => winningMoves(position)).toThrow('expected 0..84 stones');
});

test('the reason gives a reply to each move', () => {
  expect(explain({ stones: 3, uses: [4, 4, 0, 4, 4, 4] })).toBe('every move has a winning reply: 1->2, 2->1');
  expect(explain({ stones: 5, uses: FULL })).toBe('taking 5 leaves 0, where no move is possible');
});
