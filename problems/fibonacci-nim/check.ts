import { checkWinningMoves, type InputOf, type Reader } from 'grundy/generators';
import { fibonacciNim } from 'grundy/reference';
import type input from './input.js';

export default function check({ piles }: InputOf<typeof input>, output: Reader): void {
  checkWinningMoves(piles.map(fibonacciNim.start), output, fibonacciNim.wins, (position, move) => {
    const fault = fibonacciNim.faultIn(position, move.big('k', 1n, position.stones));
    if (fault !== undefined) move.reject(fault);
  });
}
