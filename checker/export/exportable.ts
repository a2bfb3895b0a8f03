import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../errors.js';
import { shown } from '../paths.js';
import type { Problem, TestSettings } from '../problem/problem.js';

/** A test that asks for more than the problem's one check. */
function isSpecial({ check }: Problem, settings: TestSettings = {}): boolean {
  const [own, usual] =
    check.kind === 'compare'
      ? [settings.comparison, check.comparison]
      : [settings.checkArguments, 'arguments' in check ? check.arguments : []];
  const forSubmission = settings.files !== undefined || Boolean(settings.arguments?.length);
  return forSubmission || (own !== undefined && !isDeepStrictEqual(own, usual));
}

/** Refuses, by name, whatever could change a verdict and would not be in the package. */
export function requireExportable(problem: Problem): void {
  const { folder, fileIo, scoring, passes, included = {}, languages, writesFiles, stored, scripted = [] } = problem;
  const features = {
    'file I/O': fileIo,
    scores: scoring,
    'several passes': passes,
    'included files': Object.keys(included).length,
    'a list of allowed languages': languages,
    'submissions that write files': writesFiles,
    'tests with arguments or files of their own': [...stored, ...scripted].some(({ settings }) =>
      isSpecial(problem, settings),
    ),
  };
  const [name] = Object.entries(features).find(([, value]) => Boolean(value)) ?? [];
  if (name !== undefined) throw new UsageError(`${shown(folder)}: a problem with ${name} can't be exported`);
}
