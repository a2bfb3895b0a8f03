import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { tryStat } from '../base/paths.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import { listGroups } from '../problem/scoring.js';
import type { TestSettings } from '../problem/tests.js';
import { listFolderFiles } from '../program/working-directory.js';
import { mentions, readsTestGroup, TESTLIB_HEADER } from '../readers/common/testlib.js';
import { createUnexportableError } from './score-plan.js';
import { getValidatorArguments } from './validators.js';

/** Whether a test has its own files, arguments or check options. */
function hasOwnSettings(problem: Problem, settings: TestSettings = {}): boolean {
  const { check } = problem;
  const own = check.kind === 'comparison' ? settings.comparison : settings.checkArguments;
  const problemWide = check.kind === 'comparison' ? check.comparison : getValidatorArguments(problem);
  const affectsSubmission = settings.files !== undefined || Boolean(settings.arguments?.length);
  return affectsSubmission || (own !== undefined && !isDeepStrictEqual(own, problemWide));
}

/** Polygon passes each test's group to the checker, which matters only if the checker reads it. */
function checkerReadsGroup({ check, tests: { resources = [] } }: Problem): boolean {
  const sources = resources.filter((path) => basename(path) !== TESTLIB_HEADER);
  return check.kind === 'program' && [check.path, ...sources].some(readsTestGroup);
}

/** How a checker's source names a score, in each protocol. */
const SCORE_MARKS = {
  icpc: ['score.txt', 'score_multiplier.txt'],
  testlib: ['quitp', '_points', '_pc(', '"points '],
  lemon: [],
};

/** An exported test earns all its points or none. Where the problem forbids scores, naming one is JE anyway. */
function mayReportScores(problem: Problem): boolean {
  const { scoring, origin } = problem;
  if (!scoring) return false;
  const isForbidden = listGroups(scoring).every(({ testScoring }) =>
    ['forbidden', 'ignored', undefined].includes(testScoring?.checkerScore),
  );
  if (origin.format === 'icpc' && isForbidden) return false;
  return listJudgingCode(problem).some((code) => {
    if (code.kind === 'module') return false;
    const { path, protocol } = code;
    const files = tryStat(path)?.isDirectory()
      ? [...listFolderFiles(path).keys()].map((name) => join(path, name))
      : [path];
    const sources = files.filter((file) => basename(file) !== TESTLIB_HEADER);
    return sources.some((file) => SCORE_MARKS[protocol].some((mark) => mentions(file, mark)));
  });
}

/** Throws if the problem uses a feature that could change a verdict and that the package would not keep. */
export function requireExportable(problem: Problem): void {
  const { origin, io, check, limits, build, tests } = problem;
  const features = {
    'file I/O': io.kind === 'files',
    'scores from its checker': mayReportScores(problem),
    'partial scores from its checker': listJudgingCode(problem).some(
      (code) => code.kind === 'program' && (code.protocol === 'lemon' || code.fullScore !== undefined),
    ),
    'a comparison line by line': check.kind === 'comparison' && check.comparison.lineByLine,
    'several passes': io.maxPasses,
    'included files': Object.keys(build.included ?? {}).length,
    "Library Checker's shared headers": build.headers,
    'a list of allowed languages': build.languages,
    'submissions that write files': io.mayWriteFiles,
    'tests with arguments or files of their own':
      origin.format === 'polygon'
        ? checkerReadsGroup(problem)
        : tests.stored.some(({ settings }) => hasOwnSettings(problem, settings)),
    'tests with limits of their own': [...tests.stored, ...tests.scripted].some(
      ({ settings }) => !isDeepStrictEqual({ ...limits, ...settings?.limits }, limits),
    ),
    'resource files for its checker or interactor': listJudgingCode(problem).some(
      (code) => code.kind === 'program' && code.resources?.length,
    ),
  };
  const [name] = Object.entries(features).find(([, value]) => Boolean(value)) ?? [];
  if (name !== undefined) throw createUnexportableError(problem, name);
}
