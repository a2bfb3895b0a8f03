import { basename, dirname, resolve } from 'node:path';
import { readPreview } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { isWithin, tryRealPath, tryStat } from '../../base/paths.js';
import { getTimeFactor } from '../../problem/limits.js';
import type { Problem, TextFile } from '../../problem/problem.js';
import { listSamples, listTexts } from '../../problem/texts.js';
import type { Language, Problem as ProblemView, ProblemText, Sample } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { SECOND } from '../base/time.js';
import type { ServedProblem } from '../library/library.js';
import { listTextFiles, type TextKind, readSource } from '../library/texts.js';

export function listLanguageTimeLimits(
  { limits }: Problem,
  languages: readonly Language[],
): ProblemView['languageTimeLimits'] {
  return languages.flatMap(({ id, name, timeFactor }) => {
    const factor = getTimeFactor(limits, { id, time_factor: timeFactor });
    return factor === 1
      ? []
      : { language: id, name, timeLimit: Math.round(SECOND * factor * limits.timeSeconds) / SECOND };
  });
}

/** A new copy is rejected if a text is not UTF-8, but a package stored by an earlier release may have one. */
function readTextSource(problem: Problem, file: TextFile): Pick<ProblemText, 'kind' | 'source'> {
  try {
    return { kind: file.kind, source: readSource(problem, file) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { kind: 'markdown', source: `${basename(file.path)} can't be read as UTF-8. Please tell the organisers.` };
  }
}

export function toTextViews({ id, problem }: ServedProblem, part: TextKind): ProblemText[] {
  return listTextFiles(problem, part).map((file) => {
    const segments = [id, 'files', part, file.language, basename(file.path)].map(encodeURIComponent);
    return { language: file.language, url: `/api/v1/problems/${segments.join('/')}`, ...readTextSource(problem, file) };
  });
}

export function readSamples(problem: Problem): Sample[] {
  const readText = (path: string): string =>
    readPreview({ path, length: tryStat(path)?.size ?? 0 }, LIMITS.sampleBytes)
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n');
  return listSamples(problem).map(({ name, input, answer }) => ({
    name,
    input: readText(input),
    answer: answer === undefined ? null : readText(answer),
  }));
}

/**
 * Resolves `name` to the text's own file, or to a file that the text mentions outside its comments. Being in the same
 * folder is not enough, because an editorial and its figures may share the statement's folder.
 */
export function resolveTextFile(problem: Problem, text: TextFile, name: string): string | undefined {
  if (name === basename(text.path)) return text.path;
  const folder = tryRealPath(dirname(text.path));
  const path = folder && !name.includes('\0') ? tryRealPath(resolve(folder, name)) : undefined;
  if (!folder || !path || !isWithin(folder, path) || text.kind === 'pdf' || !tryStat(path)?.isFile()) return undefined;
  const others = (['statement', 'solution'] as const).flatMap((part) => listTexts(problem, part));
  if (others.some((other) => tryRealPath(other.path) === path)) return undefined;
  const { source } = readTextSource(problem, text);
  return [name, encodeURI(name)].some((spelling) => source.includes(spelling)) ? path : undefined;
}
