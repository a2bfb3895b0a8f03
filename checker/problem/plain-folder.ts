import { basename } from 'node:path';
import { UsageError } from '../errors.js';
import type { Entry } from '../listing.js';
import { shown } from '../paths.js';
import { DEFAULT_LIMITS, type Problem } from './problem.js';
import { pairsBelow, requireAnswers } from './stored-tests.js';

/** A folder of NAME.in with NAME.out or NAME.ans, and no configuration. */
export function readPlainFolder(folder: string, entries: readonly Entry[]): Problem {
  const pairs = pairsBelow(folder, entries);
  if (pairs.length === 0) {
    throw new UsageError(`${shown(folder)}: no tests. It needs NAME.in with NAME.out or NAME.ans, or a problem.yaml.`);
  }
  requireAnswers(pairs);
  return {
    id: basename(folder),
    names: {},
    folder,
    limits: DEFAULT_LIMITS,
    stored: pairs.map(({ name, input, answer }) => ({ name, input, answer, isSample: /sample|example/i.test(name) })),
    generators: [],
    check: { kind: 'compare', comparison: {} },
  };
}
