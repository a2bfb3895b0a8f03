import { format } from 'grundy/generators';

export const MAX_PILES = 1e5;
export const MAX_STONES = 1e9;

export default format(({ int, ints, eol }) => {
  const n = int('n', 1, MAX_PILES);
  eol();
  const piles = ints('a', n, 1, MAX_STONES);
  eol();
  return { piles };
});
