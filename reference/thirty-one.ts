/**
 * Thirty-one: a move takes 1 to 6 stones from one pile, each amount can be used only so many times by both
 * players together, and a player with no move loses.
 */
import type { Game } from './game.js';

export interface Position {
  readonly stones: number;
  /** How many more times each amount, from 1 to 6, can be taken. */
  readonly uses: readonly number[];
}

/** How many stones to take. */
export type Move = number;

export const rules: Game<Position, Move> = {
  moves: ({ stones, uses }) => uses.flatMap((left, index) => (left > 0 && index < stones ? [index + 1] : [])),
  play: ({ stones, uses }, take) => ({ stones: stones - take, uses: uses.with(take - 1, (uses[take - 1] ?? 0) - 1) }),
  key: ({ stones, uses }) => `${stones} ${uses.join()}`,
};

export const AMOUNTS: readonly Move[] = [1, 2, 3, 4, 5, 6];

/** The largest position that `wins` and `winningMoves` accept: four uses of every amount, and their total in stones. */
export const MAX_USES = 4;
export const MAX_STONES = 84;

const BASE = MAX_USES + 1;
const WON = 1;
const LOST = 2;

let known: Uint8Array | undefined;

/** `uses` has a digit in base 5 for each amount, the lowest for 1. A game has at most 24 moves, so this may recurse. */
function search(stones: number, uses: number, outcomes: Uint8Array): boolean {
  const index = uses * (MAX_STONES + 1) + stones;
  if (outcomes[index] === 0) {
    let won = false;
    for (let take = 1, digit = 1; !won && take <= Math.min(AMOUNTS.length, stones); take++, digit *= BASE)
      won = Math.floor(uses / digit) % BASE > 0 && !search(stones - take, uses - digit, outcomes);
    outcomes[index] = won ? WON : LOST;
  }
  return outcomes[index] === WON;
}

function isUpTo(value: number, max: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= max;
}

/** Smallest first. There is no formula; all calls together search each of the 85 x 5^6 positions at most once. */
export function winningMoves(position: Position): Move[] {
  const { stones, uses } = position;
  if (!isUpTo(stones, MAX_STONES) || uses.length !== AMOUNTS.length || !uses.every((left) => isUpTo(left, MAX_USES)))
    throw new RangeError(
      `expected 0..${MAX_STONES} stones and six counts in 0..${MAX_USES}, got ${stones} and ${uses.join(' ')}`,
    );
  const outcomes = (known ??= new Uint8Array((MAX_STONES + 1) * BASE ** AMOUNTS.length));
  const digits = uses.reduceRight((higher, left) => higher * BASE + left, 0);
  return [...rules.moves(position)].filter((take) => !search(stones - take, digits - BASE ** (take - 1), outcomes));
}

export function wins(position: Position): boolean {
  return winningMoves(position).length > 0;
}

/** Who wins and why, in one line. */
export function explain(position: Position): string {
  const [take] = winningMoves(position);
  return take === undefined
    ? explainLoss(position)
    : `taking ${take} leaves ${position.stones - take}, where ${explainLoss(rules.play(position, take))}`;
}

function explainLoss(position: Position): string {
  const replies = [...rules.moves(position)].map((take) => `${take}->${winningMoves(rules.play(position, take))[0]}`);
  return replies.length === 0 ? 'no move is possible' : `every move has a winning reply: ${replies.join(', ')}`;
}
