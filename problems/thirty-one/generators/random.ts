import { type Family, family, type Random } from 'grundy/generators';
import { thirtyOne } from 'grundy/reference';
import { MAX_CASES } from '../input.js';
import { casesOf, totalOf } from './_cases.js';

const { AMOUNTS, MAX_STONES, MAX_USES, winningMoves } = thirtyOne;

type Draw = (random: Random) => thirtyOne.Position;

function familyOf(sizes: readonly number[], draw: Draw): Family {
  return family(sizes, (random, count) => casesOf(Array.from({ length: count }, () => draw(random))));
}

/** The stones run out no later than the uses, so parity alone does not decide. */
function drawTight(random: Random, minUses: number, maxUses: number): thirtyOne.Position {
  const uses = random.ints(AMOUNTS.length, minUses, maxUses);
  return { stones: random.int(0, totalOf(uses)), uses };
}

/** Lost, or won by only one move, so that a guess fails. */
function drawSharp(random: Random, minUses: number): thirtyOne.Position {
  for (const moves = random.int(0, 1); ;) {
    const position = drawTight(random, minUses, MAX_USES);
    if (winningMoves(position).length === moves) return position;
  }
}

export default {
  uniform: familyOf([1, 10, 100], (random) => ({
    stones: random.int(0, MAX_STONES),
    uses: random.ints(AMOUNTS.length, 0, MAX_USES),
  })),
  'few-uses': familyOf([10, MAX_CASES], (random) => drawTight(random, 0, 2)),
  tight: familyOf([MAX_CASES], (random) => drawTight(random, 0, MAX_USES)),
  sharp: familyOf([10, MAX_CASES], (random) => drawSharp(random, 0)),
  'many-uses': familyOf([MAX_CASES], (random) => drawSharp(random, MAX_USES - 1)),
};
