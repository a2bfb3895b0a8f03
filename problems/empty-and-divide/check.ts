import { checkWinningMoves, type InputOf, type Reader } from 'grundy/generators';
import { emptyAndDivide } from 'grundy/reference';
import { type default as input, MAX_STONES } from './input.js';

export default function check({ cases }: InputOf<typeof input>, output: Reader): void {
  checkWinningMoves(cases, output, emptyAndDivide.wins, (piles, move) => {
    const x = move.big('x', 1n, MAX_STONES);
    const y = move.big('y', 1n, MAX_STONES);
    if (!piles.includes(x + y)) move.reject(`${x} + ${y} = ${x + y}, but the piles are ${piles.join(' and ')}`);
    if (emptyAndDivide.wins([x, y]))
      move.reject(`splitting ${x + y} into ${x} and ${y} leaves an even pile; the opponent wins`);
  });
}
