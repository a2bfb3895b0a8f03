/** A LemonLime task's `comparisonMode`. */
import { basename, dirname } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { listEntries } from '../../base/listing.js';
import { displayPath, extensionOf, tryStat } from '../../base/paths.js';
import type { Check, Comparison } from '../../problem/check.js';
import { isExecutable } from '../../program/elf.js';
import { filterPrograms, stemOf } from '../common/judging-files.js';
import { createUnsupportedError } from '../common/unsupported.js';
import type { Task } from './contest-file.js';

const MODES = ['lines', 'tokens', 'diff', 'reals', 'lemon', 'testlib'] as const;
const DEFAULT_PRECISION = 3;

/** The task names a built checker, often one for Windows. Its source is preferred, since that runs anywhere. */
function findChecker(named: string): string {
  const folder = dirname(named);
  const siblings = tryStat(folder)?.isDirectory() ? filterPrograms(listEntries(folder)) : [];
  const source = siblings.find(({ name }) => stemOf(name) === stemOf(named) && extensionOf(name) !== '');
  const isBuilt = ['', 'exe'].includes(extensionOf(named));
  if (source && isBuilt) return source.path;
  if (tryStat(named)?.isFile() && (!isBuilt || isExecutable(named))) return named;
  throw new UsageError(
    `${displayPath(named)}: this checker is missing, or was not built for Linux. Put its source beside it, as ${stemOf(basename(named))}.cpp.`,
  );
}

/** `locate` turns a path of the contest file into a file's. */
export function readCheck(task: Task, contestPath: string, locate: (path: string) => string): Check {
  const compareBy = (rules: Comparison): Check => ({
    kind: 'comparison',
    comparison: { caseSensitive: true, ...rules },
  });
  const mode = MODES[task.comparisonMode];
  switch (mode) {
    case 'lines':
      return compareBy({ lineByLine: 'verbatim' });
    case 'tokens':
      return compareBy({ lineByLine: 'tokens' });
    case 'reals': {
      const tolerance = Number(`1e-${task.realPrecision ?? DEFAULT_PRECISION}`);
      return compareBy({ absoluteTolerance: tolerance, relativeTolerance: tolerance });
    }
    case 'lemon':
    case 'testlib': {
      if (!task.specialJudge)
        throw new UsageError(`${displayPath(contestPath)}: the task ${task.sourceFileName} names no specialJudge`);
      const fullScore = task.testCases.find((testCase) => testCase.fullScore > 0)?.fullScore ?? 1;
      return {
        kind: 'program',
        path: findChecker(locate(task.specialJudge)),
        arguments: [],
        protocol: mode,
        fullScore,
      };
    }
    default: {
      const name = mode ? 'comparing with an external diff' : `the comparisonMode ${task.comparisonMode}`;
      throw createUnsupportedError(contestPath, `in the task ${task.sourceFileName}, ${name}`);
    }
  }
}
