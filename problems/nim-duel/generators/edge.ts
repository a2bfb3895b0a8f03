import { edge, type Edge, pilesLines, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

const fixedPiles = (catches: string, piles: number[]): Edge => edge(catches, () => pilesLines(piles));
const copies = (count: number, pile: number): number[] => Array<number>(count).fill(pile);

const oneBitLeft = Array.from({ length: 9 }, (_, bit): [string, Edge] => [
  `only-bit-${bit}`,
  edge(`losing bit ${bit} of the piles`, (random) => pilesLines(valuesWithXor(random, 4, 1 << bit, 1, MAX_STONES))),
]);

export default {
  'one-stone': fixedPiles('waiting for a reply after the last stone', [1]),
  'one-largest-pile': fixedPiles('never taking a whole pile', [MAX_STONES]),
  'two-ones': fixedPiles('always going first', [1, 1]),
  'lost-without-pairs': fixedPiles("copying the judge's moves", [3, 5, 6]),
  'largest-pile-fails': fixedPiles('always taking from the largest pile', [8, 3, 9]),
  ...Object.fromEntries(oneBitLeft),
  'all-ones': fixedPiles('the misere rule, where the last stone loses', copies(MAX_PILES, 1)),
  'all-largest': fixedPiles('assuming that the game is short', copies(MAX_PILES, MAX_STONES)),
  'only-last-pile': fixedPiles('skipping the last pile', [...copies(MAX_PILES - 1, 255), MAX_STONES]),
};
