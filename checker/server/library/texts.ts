/** Reads statements and editorials for the API. */
import { readPreview } from '../../base/content.js';
import { tryStat } from '../../base/paths.js';
import type { Problem, TextFile } from '../../problem/problem.js';
import { readMarkdown, listTexts } from '../../problem/texts.js';
import { LIMITS } from '../api/limits.js';
import { removeComments } from '../../statement/comments.js';

export type TextKind = 'statement' | 'solution';

const TEXT_KINDS: readonly TextKind[] = ['statement', 'solution'];

/** Sources by path. Every contestant requests the same statements, so each is parsed only once. */
const sourceCache = new WeakMap<Problem, Map<string, string>>();

/** The preferred file in each language, for one kind of text or for both. */
export function listTextFiles(problem: Problem, only?: TextKind): TextFile[] {
  return (only ? [only] : TEXT_KINDS).flatMap((part) =>
    listTexts(problem, part).filter(
      (file, index, all) => all.findIndex(({ language }) => language === file.language) === index,
    ),
  );
}

/** Returns the text without the setter's comments, or '' for a PDF. Throws a `UsageError` if it is not UTF-8. */
export function readSource(problem: Problem, { kind, path, text: given }: TextFile): string {
  if (kind === 'pdf') return '';
  if (given !== undefined) return removeComments(given.slice(0, LIMITS.statementBytes), kind);
  const known = sourceCache.get(problem) ?? new Map<string, string>();
  sourceCache.set(problem, known);
  let source = known.get(path);
  if (source === undefined) {
    const length = tryStat(path)?.size ?? 0;
    const isHuge = length > LIMITS.statementBytes;
    const text = isHuge
      ? readPreview({ path, length }, LIMITS.statementBytes)
      : readMarkdown(path, problem.build.constants);
    source = removeComments(text, kind);
    known.set(path, source);
  }
  return source;
}
