/** Reads statements and editorials for the API. Every contestant requests the same ones, so each is parsed only once. */
import { basename } from 'node:path';
import { UsageError } from '../../base/errors.js';
import type { Problem, TextFile } from '../../problem/problem.js';
import { listPreferredTexts } from '../../problem/texts.js';
import type { UsedFile } from '../../statement/bundle.js';
import { importParser } from '../../statement/load.js';
import { loadSource } from '../../statement/source.js';

export type TextKind = 'statement' | 'solution';

const TEXT_KINDS: readonly TextKind[] = ['statement', 'solution'];

/** A text without any of these refers to no file, and need not be parsed. */
const REFERENCE = /\]\(|\]:|src|href|\\(?:includegraphics|includesvg|illustration|url)/i;

function cacheByText<Value>(compute: (problem: Problem, file: TextFile) => Value): typeof compute {
  const caches = new WeakMap<Problem, Map<string, Value>>();
  return (problem, file) => {
    const cache = caches.get(problem) ?? new Map<string, Value>();
    const key = `${file.language} ${file.path}`;
    const value = cache.get(key) ?? compute(problem, file);
    caches.set(problem, cache.set(key, value));
    return value;
  };
}

/** The preferred file in each language, for one kind of text or for both. */
export function listTextFiles(problem: Problem, only?: TextKind): TextFile[] {
  return (only ? [only] : TEXT_KINDS).flatMap((part) => listPreferredTexts(problem, part));
}

/** Returns the text without the setter's comments, or '' for a PDF. Throws a `UsageError` if it is not UTF-8. */
export const readSource = cacheByText(loadSource);

export const listUsedFiles = cacheByText(async (problem, file): Promise<UsedFile[]> => {
  const source = readSource(problem, file);
  if (file.kind === 'pdf' || !REFERENCE.test(source)) return [];
  const { findUsedFiles } = await importParser();
  return findUsedFiles(problem, file, { kind: file.kind, language: file.language, source });
});

/** The text's own file, or one that it uses outside its comments. An editorial's figures may share a statement's folder. */
export async function findTextFile(
  problem: Problem,
  text: TextFile,
  urlPath: string,
): Promise<Pick<UsedFile, 'path' | 'isDownload'> | undefined> {
  if (urlPath === basename(text.path)) return { path: text.path, isDownload: false };
  try {
    return (await listUsedFiles(problem, text)).find((file) => file.urlPath === urlPath || file.name === urlPath);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
