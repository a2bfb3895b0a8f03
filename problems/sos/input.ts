import { format } from 'grundy/generators';

export const MAX_CASES = 1e4;
export const MAX_CELLS = 10n ** 18n;

export default format(({ int, big, repeat, eol }) => {
  const count = int('T', 1, MAX_CASES);
  eol();
  const lengths = repeat(count, () => {
    const cells = big('n', 1n, MAX_CELLS);
    eol();
    return cells;
  });
  return { lengths };
});
