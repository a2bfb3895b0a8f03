import { fibonacciNim, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import interact from '../../problems/fibonacci-duel/interact.js';
import { rejectionInDuel } from '../support/rejection.js';

const { rules, start, winningMoves } = fibonacciNim;

/** Plays one game, and checks that the judge's moves are legal. */
async function duel(stones, side, choose, seed = 0) {
  const moves = [];
  let position;
  let sideToSay = side;
  function play(take) {
    moves.push(take);
    position = rules.play(position, take);
    return `${take}`;
  }
  function nextToken() {
    const token = sideToSay ?? (position.stones > 0n ? play(choose(position, moves.length)) : undefined);
    sideToSay = undefined;
    return token;
  }
  function hear(number) {
    if (!position) return void (position = start(number));
    expect(number >= 1n && number <= position.quota && number < position.stones).toBe(true);
    play(number);
  }
  const rejection = await rejectionInDuel(interact, { stones }, { nextToken, hear }, seed);
  return { rejection, moves };
}

const smallest = (position) => winningMoves(position)[0];

test('it accepts exactly the winning side and the winning moves', async () => {
  const solver = new Solver(rules);
  for (let stones = 2n; stones <= 45n; stones++) {
    const winning = solver.winningMoves(start(stones));
    const accepted = [];
    for (let first = 0n; first <= stones + 1n; first++) {
      const choose = (position, made) => (made === 0 ? first : solver.winningMoves(position).at(-1));
      if (!(await duel(stones, 'First', choose, Number(first))).rejection) accepted.push(first);
    }
    expect(accepted).toEqual(winning);
    expect(!(await duel(stones, 'Second', smallest, Number(stones))).rejection).toBe(winning.length === 0);
  }
});

test.for([
  [13n, 1n, 'with 13 stones First loses (Second would have won)'],
  [17n, 17n, 'with 17 stones left, taking 17 is not allowed: the limit is 16 (taking 1 or 4 would have won)'],
  [12n, 4n, 'with 12 stones left, taking 4 leaves 8; the opponent takes 8 and wins (taking 1 would have won)'],
] as const)('going first on %s and taking %s is rejected with what would have won', async ([stones, take, reason]) => {
  expect((await duel(stones, 'First', () => take)).rejection).toBe(reason);
});

test('the seed decides the game, and games are both short and long', async () => {
  const game = async (seed) => (await duel(6765n, 'Second', smallest, seed)).moves;
  const lengths = [];
  for (let seed = 0; seed < 20; seed++) lengths.push((await game(seed)).length);
  expect(await game(1)).toEqual(await game(1));
  expect(Math.min(...lengths)).toBeLessThan(500);
  expect(Math.max(...lengths)).toBeGreaterThan(3000);
});
