import type { InputOf, Reader } from 'grundy/generators';
import { nim } from 'grundy/reference';
import type input from './input.js';

export default function check({ piles }: InputOf<typeof input>, output: Reader): void {
  if (output.keyword('Yes', 'No') === 'No') {
    if (nim.wins(piles)) output.reject(`you printed No, but the XOR is ${nim.sum(piles)}, so a move wins`);
    return;
  }
  const pile = output.int('the pile', 1, piles.length) - 1;
  const stones = piles[pile] ?? 0;
  if (stones === 0) output.reject(`pile ${pile + 1} is empty`);
  const take = output.int(`the amount taken from pile ${pile + 1}`, 1, stones);
  const left = nim.sum(nim.rules.play(piles, { pile, take }));
  if (left !== 0) output.reject(`taking ${take} from pile ${pile + 1} leaves XOR ${left}; the opponent wins`);
}
