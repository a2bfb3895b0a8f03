import { basename } from 'node:path';
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { type Check, PLAIN_CHECK, STREAMS } from '../problem/check.js';
import { DEFAULT_LIMITS } from '../problem/limits.js';
import { EMPTY_PARTS, type Problem } from '../problem/problem.js';
import type { PlainTree } from './common/detect.js';
import { readPlainTests } from './common/plain-tests.js';
import { requireAnswers } from './common/stored-tests.js';
import { readCheckerProgram } from './common/testlib.js';
import { isTypeScript } from './common/typescript.js';

function readCheck(checker: string | undefined): Check {
  if (checker === undefined) return PLAIN_CHECK;
  return isTypeScript(checker) ? { kind: 'module', path: checker } : readCheckerProgram(checker);
}

/** A folder of inputs and answers, perhaps a checker, and no configuration. With `hasOwnCheck`, the user names the checker. */
export function readPlainFolder(folder: string, tree: PlainTree, hasOwnCheck: boolean): Problem {
  const { stored, checker, validators } = readPlainTests(tree, ({ role }) => hasOwnCheck && role === 'checker');
  if (stored.length === 0) {
    throw new UsageError(
      `${displayPath(folder)}: no tests. It needs inputs with their answers, such as 1.in with 1.out, or in/1.txt with out/1.txt.`,
    );
  }
  requireAnswers(stored);
  return {
    ...EMPTY_PARTS,
    id: basename(folder),
    folder,
    origin: { format: 'plain', isTrusted: true },
    io: STREAMS,
    check: readCheck(checker),
    limits: DEFAULT_LIMITS,
    tests: { stored, scripted: [], generators: [] },
    validation: { validators, tests: [] },
  };
}
