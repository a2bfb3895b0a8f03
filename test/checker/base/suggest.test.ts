import { expect, test } from 'vitest';
import { findNearest } from '../../../checker/base/suggest.js';

test.for([
  ['3C', ['4A', '3B'], '3B'],
  ['latepenalty', ['lateMinutes', 'latePenalty'], 'latePenalty'],
  ['wrong', ['accepted', 'wrong_answer'], 'wrong_answer'],
  ['py', ['c', 'go'], undefined],
  ['nim', [], undefined],
] as const)('%s among %j is taken for %s', ([typed, known, meant]) => {
  expect(findNearest(typed, known)).toBe(meant);
});
