import { format } from 'grundy/generators';

export const MAX_COUNT = 1e5;
export const MAX_VALUE = 1e9;

// Written once, this parses an input, validates every test and names the values for the subtasks.
export default format(({ int, ints, eol }) => {
  const n = int('n', 1, MAX_COUNT);
  eol();
  const values = ints('a', n, 0, MAX_VALUE);
  eol();
  return { values };
});
