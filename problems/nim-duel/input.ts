import { format } from 'grundy/generators';

export const MAX_PILES = 20;
export const MAX_STONES = 500;

export default format(({ int, ints, eol }) => {
  const n = int('n', 1, MAX_PILES);
  eol();
  const piles = ints('a', n, 1, MAX_STONES);
  eol();
  return { piles };
});
