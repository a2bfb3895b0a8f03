import { checkWinningMoves, type InputOf, type Reader } from 'grundy/generators';
import { chomp } from 'grundy/reference';
import type input from './input.js';

export default function check({ shapes }: InputOf<typeof input>, output: Reader): void {
  checkWinningMoves(shapes, output, chomp.wins, (widths, move) => {
    const row = move.int('the row', 1, widths.length) - 1;
    const cell = { row, column: move.int(`the column in row ${row + 1}`, 1, widths[row] ?? 0) - 1 };
    const left = chomp.rules.play(widths, cell);
    if (left.length === 0) move.reject('taking the bottom-left cell loses');
    const [reply] = chomp.winningMoves(left);
    if (reply)
      move.reject(
        `taking ${chomp.cellName(cell)} leaves the shape ${left.join(' ')}; the opponent wins with ${chomp.cellName(reply)}`,
      );
  });
}
