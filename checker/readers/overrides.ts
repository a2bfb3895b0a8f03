/** What the user may set in place of a problem's own settings. */
import { basename, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { MAX, requireWithin } from '../base/limits.js';
import { displayPath, tryStat } from '../base/paths.js';
import { type Comparison, EXACT_COMPARISON } from '../problem/check.js';
import type { Code } from '../problem/code.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import { parseFileIo } from './common/file-io.js';
import { readCheckerProgram } from './common/testlib.js';

export interface Overrides {
  /** Seconds of CPU time for each test, in place of the problem's limit. */
  readonly timeLimit?: number | undefined;
  /** MiB, in place of the problem's limit. */
  readonly memoryLimit?: number | undefined;
  /** "NAME" for NAME.in and NAME.out, or "INPUT,OUTPUT", in place of the problem's streams or files. */
  readonly fileIo?: string | undefined;
  /** A checker, in place of the problem's checker or comparison. */
  readonly check?: string | undefined;
  /** Compares ASCII letters in any case. A problem with a checker refuses this and the next two. */
  readonly ignoreCase?: boolean | undefined;
  /** Accepts a number within this absolute or relative error. */
  readonly tolerance?: number | undefined;
  /** Compares line by line, ignoring only trailing spaces and line ends. */
  readonly exact?: boolean | undefined;
  /** A program that exits with 0 or 42 if its input is valid. It joins the problem's own validators. */
  readonly validator?: string | undefined;
}

function replaceCheck(problem: Problem, path: string): Problem {
  if (problem.io.kind === 'interactive')
    throw new UsageError('--check does not go with an interactive problem; its interactor decides');
  return { ...problem, check: readCheckerProgram(path) };
}

/** What each flag changes in a comparison. The later ones win. */
function listComparisonChanges({ exact, ignoreCase, tolerance }: Overrides): [flag: string, Comparison][] {
  const changes: [string, Comparison][] = [];
  if (exact) changes.push(['--exact', { ...EXACT_COMPARISON, spaceSensitive: false, yesNoInAnyCase: false }]);
  if (ignoreCase) changes.push(['--ignore-case', { caseSensitive: false }]);
  if (tolerance === undefined) return changes;
  if (!(tolerance >= 0 && Number.isFinite(tolerance)))
    throw new UsageError(`the tolerance must be a number of 0 or more, not ${tolerance}`);
  return [...changes, ['--tolerance', { absoluteTolerance: tolerance, relativeTolerance: tolerance }]];
}

function changeComparison(problem: Problem, [flag, change]: [string, Comparison]): Problem {
  const { check, tests } = problem;
  if (check.kind !== 'comparison') {
    const { path } = listJudgingCode(problem)[0] as Code;
    throw new UsageError(`${flag} does not go with ${displayPath(path)}, which decides what is right`);
  }
  const stored = tests.stored.map((test) => {
    const { settings } = test;
    if (!settings?.comparison) return test;
    return { ...test, settings: { ...settings, comparison: { ...settings.comparison, ...change } } };
  });
  const comparison = { ...check.comparison, ...change };
  return { ...problem, check: { ...check, comparison }, tests: { ...tests, stored } };
}

function addValidator(problem: Problem, path: string): Problem {
  if (!tryStat(path)) throw new UsageError(`${displayPath(path)}: no such file or directory`);
  const { validation } = problem;
  const added = { name: basename(path), path: resolve(path), protocol: 'either' } as const;
  return { ...problem, validation: { ...validation, validators: [...validation.validators, added] } };
}

export function applyOverrides(given: Problem, overrides: Overrides): Problem {
  const { timeLimit, memoryLimit, fileIo, check, validator } = overrides;
  const validated = validator === undefined ? given : addValidator(given, validator);
  const checked = check === undefined ? validated : replaceCheck(validated, check);
  const problem = listComparisonChanges(overrides).reduce(changeComparison, checked);
  const forcedLimits = {
    ...problem.forcedLimits,
    ...(timeLimit !== undefined && { timeSeconds: timeLimit }),
    ...(memoryLimit !== undefined && { memoryMib: memoryLimit }),
  };
  const limits = { ...problem.limits, ...forcedLimits };
  requireWithin('the time limit', limits.timeSeconds, MAX.timeSeconds, 'seconds');
  requireWithin('the memory limit', limits.memoryMib, MAX.memoryMib, 'MiB');
  const timing = problem.timing && {
    ...problem.timing,
    isDerived: problem.timing.isDerived && timeLimit === undefined,
  };
  const io = fileIo === undefined ? problem.io : parseFileIo(fileIo, problem.io, (why) => new UsageError(why));
  return { ...problem, io, limits, forcedLimits, timing };
}
