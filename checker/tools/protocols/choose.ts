import type { CheckerProgram } from '../../problem/check.js';
import type { TestScoring } from '../../problem/scoring.js';
import { ICPC } from './icpc.js';
import { createLemonProtocol } from './lemon.js';
import type { CheckerProtocol } from './protocol.js';
import { createSharesProtocol, TESTLIB } from './testlib.js';

const DEFAULT_FULL_SCORE = 100;

/** The protocol of a checker or an interactor, on a test that is scored in this way. */
export function chooseProtocol(
  { protocol, fullScore }: CheckerProgram,
  scoring: TestScoring | undefined,
): CheckerProtocol {
  if (protocol === 'icpc') return ICPC;
  if (protocol === 'testlib' && fullScore === undefined) return TESTLIB;
  // Out of 0, every output would have full marks.
  const outOf = [scoring?.outOf, fullScore].find(Boolean) ?? DEFAULT_FULL_SCORE;
  return protocol === 'lemon' ? createLemonProtocol(outOf) : createSharesProtocol(outOf);
}
