import { format } from 'grundy/generators';

export const MAX_N = 1e9;

// Written once, this parses an input, validates every test and shrinks a failing one.
export default format(({ int, eol }) => {
  const n = int('n', 2, MAX_N);
  eol();
  return { n };
});
