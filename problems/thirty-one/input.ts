import { format } from 'grundy/generators';
import { thirtyOne } from 'grundy/reference';

export const MAX_CASES = 1e4;

export default format(({ int, ints, repeat, eol }) => {
  const count = int('T', 1, MAX_CASES);
  eol();
  const cases = repeat(count, () => {
    const stones = int('r', 0, thirtyOne.MAX_STONES);
    const uses = ints('c', thirtyOne.AMOUNTS.length, 0, thirtyOne.MAX_USES);
    eol();
    return { stones, uses };
  });
  return { cases };
});
