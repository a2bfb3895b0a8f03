import { format } from 'grundy/generators';

export const MAX_STONES = 1e4;

export default format(({ int, eol }) => {
  const stones = BigInt(int('n', 2, MAX_STONES));
  eol();
  return { stones };
});
