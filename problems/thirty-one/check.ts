import { checkWinningMoves, type InputOf, type Reader } from 'grundy/generators';
import { thirtyOne } from 'grundy/reference';
import type input from './input.js';

export default function check({ cases }: InputOf<typeof input>, output: Reader): void {
  checkWinningMoves(cases, output, thirtyOne.wins, (position, move) => {
    const take = move.int('k', 1, Math.min(thirtyOne.AMOUNTS.length, position.stones));
    if (position.uses[take - 1] === 0) move.reject(`the amount ${take} is used up`);
    const left = thirtyOne.rules.play(position, take);
    const [reply] = thirtyOne.winningMoves(left);
    if (reply !== undefined) move.reject(`taking ${take} leaves ${left.stones}; the opponent wins by taking ${reply}`);
  });
}
