import { format } from 'grundy/generators';

export const MAX_N = 1e9;

// Only the interactor sees a test's input, so it may hold secrets.
export default format(({ int, eol }) => {
  const n = int('n', 1, MAX_N);
  const secret = int('secret', 1, n);
  eol();
  return { n, secret };
});
