import { everyPiles } from 'grundy/generators';
import { nim, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import interact from '../../problems/nim-duel/interact.js';
import { rejectionInDuel } from '../support/rejection.js';

/** Plays `opening`, if given, and then perfectly. It checks that the judge's moves are legal. */
async function duel(start, side, opening, seed = 0) {
  const tokens = [side];
  const moves = [];
  let piles;
  function play(move) {
    moves.push(move);
    piles = piles.map((stones, pile) => (pile === move.pile ? stones - move.take : stones));
    return [`${move.pile + 1}`, `${move.take}`];
  }
  function nextToken() {
    if (tokens.length === 0 && piles.some(Boolean))
      tokens.push(...play((moves.length === 0 && opening) || nim.winningMoves(piles)[0]));
    return tokens.shift();
  }
  function hear(lines) {
    if (!piles) return void (piles = lines[1]);
    const [[number, take]] = lines;
    expect(take >= 1 && take <= piles[number - 1]).toBe(true);
    play({ pile: number - 1, take });
  }
  return { rejection: await rejectionInDuel(interact, { piles: start }, { nextToken, hear }, seed), moves };
}

test('it accepts exactly the winning side and the winning moves', async () => {
  const solver = new Solver(nim.rules);
  for (const [seed, piles] of [...everyPiles(3, 1, 5)].entries()) {
    const winning = solver.winningMoves(piles);
    const accepted = [];
    for (let pile = -1; pile <= 3; pile++)
      for (let take = -1; take <= 6; take++)
        if (!(await duel(piles, 'First', { pile, take }, seed)).rejection) accepted.push({ pile, take });
    expect(accepted).toEqual(winning);
    expect(!(await duel(piles, 'Second', undefined, seed)).rejection).toBe(winning.length === 0);
  }
});

test('a rejection says what would have won', async () => {
  expect((await duel([2, 2], 'First', undefined)).rejection).toBe(
    'First loses and Second wins, as the XOR of the piles is 0',
  );
  expect((await duel([3, 1], 'First', { pile: 0, take: 1 })).rejection).toBe(
    'taking 1 from pile 1 leaves XOR 3 and loses; 3 xor 1 = 2, so taking 2 from pile 1 leaves XOR 0 and wins',
  );
});

test('the seed decides the game, and games are both short and long', async () => {
  const game = async (seed) => (await duel([500, 500], 'Second', undefined, seed)).moves;
  const lengths = [];
  for (let seed = 0; seed < 20; seed++) lengths.push((await game(seed)).length);
  expect(await game(1)).toEqual(await game(1));
  expect(Math.min(...lengths)).toBeLessThan(20);
  expect(Math.max(...lengths)).toBe(1000);
});

test('the largest game lasts a move for each stone', async () => {
  expect((await duel(Array(20).fill(500), 'Second', undefined)).moves).toHaveLength(10_000);
});
