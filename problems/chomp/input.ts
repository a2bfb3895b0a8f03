import { format } from 'grundy/generators';

export const MAX_CASES = 1e4;
export const MAX_SIDE = 10n ** 18n;

export default format(({ int, big, repeat, eol }) => {
  const count = int('T', 1, MAX_CASES);
  eol();
  const bars = repeat(count, () => {
    const bar = { rows: big('r', 1n, MAX_SIDE), columns: big('c', 1n, MAX_SIDE) };
    eol();
    return bar;
  });
  return { bars };
});
