import { checkWinningMoves, type InputOf, type Reader } from 'grundy/generators';
import { dynamicSubtraction } from 'grundy/reference';
import type input from './input.js';

export default function check({ piles }: InputOf<typeof input>, output: Reader): void {
  checkWinningMoves(piles.map(dynamicSubtraction.start), output, dynamicSubtraction.wins, (position, move) => {
    const fault = dynamicSubtraction.faultIn(position, move.big('k', 1n, position.stones));
    if (fault !== undefined) move.reject(fault);
  });
}
