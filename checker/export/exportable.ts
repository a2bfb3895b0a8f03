import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import type { Problem, TestSettings } from '../problem/problem.js';
import { readsTestGroup, TESTLIB } from '../readers/common/testlib.js';

/** Whether a test has its own files, arguments or check options. */
function hasOwnSettings({ check }: Problem, settings: TestSettings = {}): boolean {
  const [own, problemWide] =
    check.kind === 'compare'
      ? [settings.comparison, check.comparison]
      : [settings.checkArguments, 'arguments' in check ? check.arguments : []];
  const affectsSubmission = settings.files !== undefined || Boolean(settings.arguments?.length);
  return affectsSubmission || (own !== undefined && !isDeepStrictEqual(own, problemWide));
}

/** Polygon passes each test's group to the checker, which matters only if the checker reads it. */
function checkerReadsGroup({ check, resources = [] }: Problem): boolean {
  const checker = check.kind === 'interactor' ? check.checker : check;
  const sources = resources.filter((path) => basename(path) !== TESTLIB);
  return checker?.kind === 'program' && [checker.path, ...sources].some(readsTestGroup);
}

/** Throws if the problem uses a feature that could change a verdict and that the package would not keep. */
export function requireExportable(problem: Problem): void {
  const { folder, fileIo, scoring, passes, included = {}, languages, writesFiles, stored, check } = problem;
  const isPolygon = problem.scripted !== undefined;
  const features = {
    'file I/O': fileIo,
    scores: scoring,
    'several passes': passes,
    'included files': Object.keys(included).length,
    'a list of allowed languages': languages,
    'submissions that write files': writesFiles,
    'tests with arguments or files of their own': isPolygon
      ? checkerReadsGroup(problem)
      : stored.some(({ settings }) => hasOwnSettings(problem, settings)),
    'resource files for its checker or interactor': [check, 'checker' in check ? check.checker : undefined].some(
      (program) => program && 'resources' in program && program.resources?.length,
    ),
  };
  const [name] = Object.entries(features).find(([, value]) => Boolean(value)) ?? [];
  if (name !== undefined) throw new UsageError(`${displayPath(folder)}: a problem with ${name} can't be exported`);
}
