import type { InputOf } from 'grundy/generators';
import { winsNim } from 'grundy/reference';
import type input from './input.js';

export default function answer({ piles }: InputOf<typeof input>): string {
  return winsNim(piles) ? 'Yes' : 'No';
}
