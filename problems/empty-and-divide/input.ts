import { format } from 'grundy/generators';

export const MAX_CASES = 1e4;
export const MAX_STONES = 10n ** 18n;

export default format(({ int, big, repeat, eol }) => {
  const count = int('T', 1, MAX_CASES);
  eol();
  const cases = repeat(count, () => {
    const piles = [big('a', 1n, MAX_STONES), big('b', 1n, MAX_STONES)] as const;
    eol();
    return piles;
  });
  return { cases };
});
