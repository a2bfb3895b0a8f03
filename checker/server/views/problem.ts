import { basename, dirname, resolve } from 'node:path';
import { previewOf } from '../../content.js';
import { isWithin, realPathOf, statusOf } from '../../paths.js';
import type { Problem, TextFile } from '../../problem/problem.js';
import { readMarkdown, samplesOf, textsOf } from '../../problem/texts.js';
import type { ProblemSummary, ProblemText, Sample, Standing } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import type { Served } from '../library/library.js';

export type Part = 'statement' | 'solution';

export function summaryOf(served: Served, standings: ReadonlyMap<string, Standing>): ProblemSummary {
  const { id, practice, uploaded, problem } = served;
  return {
    ...{ id, practice, uploaded, names: problem.names, standing: standings.get(id) ?? 'untried' },
    ...{ timeLimit: problem.limits.timeSeconds, memoryLimit: problem.limits.memoryMib },
    interactive: problem.check.kind === 'interactor',
  };
}

/** The best file in each language. */
export function textFilesIn(problem: Problem, part: Part): TextFile[] {
  return textsOf(problem, part).filter(
    (file, index, all) => all.findIndex(({ language }) => language === file.language) === index,
  );
}

function beginningOf(path: string, bytes: number): string {
  return previewOf({ path, length: statusOf(path)?.size ?? 0 }, bytes);
}

export function textsView({ id, problem }: Served, part: Part): ProblemText[] {
  return textFilesIn(problem, part).map(({ language, kind, path }) => {
    const url = ['/api/v1/problems', ...[id, 'files', part, language, basename(path)].map(encodeURIComponent)].join(
      '/',
    );
    if (kind === 'pdf') return { language, kind, url, source: '' };
    const isHuge = (statusOf(path)?.size ?? 0) > LIMITS.statementBytes;
    const source = isHuge ? beginningOf(path, LIMITS.statementBytes) : readMarkdown(path, problem.constants);
    return { language, kind, url, source };
  });
}

export function samplesView(problem: Problem): Sample[] {
  const textOf = (path: string): string =>
    beginningOf(path, LIMITS.sampleBytes)
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n');
  return samplesOf(problem).map(({ name, input, answer }) => ({
    ...{ name, input: textOf(input) },
    answer: answer === undefined ? null : textOf(answer),
  }));
}

/**
 * A file that a text is, or names. An editorial and its figures may lie in the statement's folder, so
 * being there is not enough.
 */
export function fileOfText(problem: Problem, text: TextFile, name: string): string | undefined {
  if (name === basename(text.path)) return text.path;
  const folder = realPathOf(dirname(text.path));
  const path = folder && !name.includes('\0') ? realPathOf(resolve(folder, name)) : undefined;
  if (!folder || !path || !isWithin(folder, path) || text.kind === 'pdf' || !statusOf(path)?.isFile()) return undefined;
  const others = (['statement', 'solution'] as const).flatMap((part) => textsOf(problem, part));
  if (others.some((other) => realPathOf(other.path) === path)) return undefined;
  const source = beginningOf(text.path, LIMITS.statementBytes);
  return [name, encodeURI(name)].some((spelling) => source.includes(spelling)) ? path : undefined;
}
