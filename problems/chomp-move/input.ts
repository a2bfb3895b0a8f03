import { format } from 'grundy/generators';
import { chomp } from 'grundy/reference';

export const MAX_CASES = 1e4;

export default format(({ int, repeat, eol }) => {
  const count = int('T', 1, MAX_CASES);
  eol();
  const shapes = repeat(count, () => {
    let width = chomp.MAX_SIDE;
    const widths = repeat(int('h', 1, chomp.MAX_SIDE), () => (width = int('w', 1, width)));
    eol();
    return widths;
  });
  return { shapes };
});
