import { basename } from 'node:path';
import { readPreview } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { tryStat } from '../../base/paths.js';
import { msg, type Translate } from '../../i18n/message.js';
import { listAttachments } from '../../problem/attachments.js';
import { getTimeFactor } from '../../problem/limits.js';
import type { Problem } from '../../problem/problem.js';
import { listSamples } from '../../problem/texts.js';
import type { Language, Problem as ProblemView, ProblemText, Sample } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { SECOND } from '../base/time.js';
import type { ServedProblem } from '../library/library.js';
import { listTextFiles, listUsedFiles, type TextKind, readSource } from '../library/texts.js';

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

function toUrl(...segments: string[]): string {
  return `/api/v1/problems/${segments.map(encodeURIComponent).join('/')}`;
}

export function toTextViews(
  { id, problem }: ServedProblem,
  part: TextKind,
  translate: Translate,
): Promise<ProblemText[]> {
  return Promise.all(
    listTextFiles(problem, part).map(async (file) => {
      const { language, kind } = file;
      const locate = (path: string): string => toUrl(id, 'files', part, language, ...path.split('/'));
      const url = locate(basename(file.path));
      try {
        const files = (await listUsedFiles(problem, file)).map(({ name, urlPath }) => ({ name, url: locate(urlPath) }));
        return { language, url, kind, source: readSource(problem, file), files };
      } catch (error) {
        // A new copy is rejected if a text is not UTF-8, but a package stored by an earlier release may have one.
        if (!(error instanceof UsageError)) throw error;
        const notice = msg("{file} can't be read as UTF-8. Please tell the organisers.", { file: basename(file.path) });
        return { language, url, kind: 'markdown', source: translate(notice) };
      }
    }),
  );
}

export function readSamples({ id, problem }: ServedProblem): Sample[] {
  return listSamples(problem).map(({ name, input, answer }, at) => {
    const cut: NonNullable<Sample['cut']> = [];
    function read(side: 'input' | 'answer', path: string): string {
      const bytes = tryStat(path)?.size ?? 0;
      if (bytes > LIMITS.sampleBytes) cut.push({ side, bytes, url: toUrl(id, 'samples', String(at + 1), side) });
      return readPreview({ path, length: bytes }, LIMITS.sampleBytes)
        .replace(/^\uFEFF/, '')
        .replaceAll('\r\n', '\n');
    }
    const sample = { name, input: read('input', input), answer: answer === undefined ? null : read('answer', answer) };
    return cut.length > 0 ? { ...sample, cut } : sample;
  });
}

export function toAttachmentViews({ id, problem }: ServedProblem): ProblemView['attachments'] {
  return listAttachments(problem).map(({ name, bytes }) => ({
    name,
    bytes,
    url: toUrl(id, 'attachments', ...name.split('/')),
  }));
}
