/** Text in two encodings looks alike in a message, or like noise, so a wrong answer names the file that is not UTF-8. */
import { basename, dirname, relative } from 'node:path';
import { isUtf8Content } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { isWithin, tryStat } from '../base/paths.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Test } from '../problem/problem.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { EXECUTABLE } from '../program/language.js';
import type { SourceFile } from '../program/source-file.js';
import { collectSources, originalPathOf } from '../program/sources.js';
import type { LoadedTest } from './check/checker.js';
import type { TestResult } from '../judge/result.js';
import { buildOptionsOf } from './build-submission.js';

const NOT_ASCII = /\P{ASCII}/u;
const known = new WeakMap<SourceFile, string[]>();

function sourcePathsOf(code: ProblemTools, file: SourceFile): string[] {
  const { path, language } = file;
  if (language.id === EXECUTABLE) return [];
  if (tryStat(path)?.isDirectory()) return listFilesBelow(path).map((name) => `${path}/${name}`);
  try {
    const { files, main } = collectSources(file, buildOptionsOf(code, file));
    return Array.from(files.keys(), (name) => originalPathOf(name, main, path));
  } catch (error) {
    // It was changed or removed after it was built.
    if (error instanceof UsageError) return [];
    throw error;
  }
}

function sourcesNotInUtf8(code: ProblemTools, file: SourceFile): string[] {
  const names =
    known.get(file) ??
    sourcePathsOf(code, file)
      .filter((path) => tryStat(path)?.isFile() && !isUtf8Content({ path, length: 0 }))
      .map((path) => relative(dirname(file.path), path) || basename(path));
  known.set(file, names);
  return names;
}

/** `stored` gives the paths of the test's files, where it has any. */
export function withEncodingNote(
  result: TestResult,
  { code, file, test, stored }: { code: ProblemTools; file: SourceFile; test: LoadedTest; stored?: Test },
): TestResult {
  const { verdict, message, expected = '', got = '' } = result;
  if (verdict !== 'WA' || ![message, expected, got].some((text) => NOT_ASCII.test(text))) return result;
  const { folder, reference } = code.problem;
  const parts = (['input', 'answer'] as const)
    .filter((part) => !isUtf8Content(test[part]))
    .map((part) => (stored && isWithin(folder, stored[part]) ? relative(folder, stored[part]) : `the ${part}`));
  // Most compilers turn such bytes into U+FFFD, so the answer itself is then valid.
  if (reference !== undefined && expected.includes('\ufffd') && !isUtf8Content({ path: reference, length: 0 }))
    parts.push(relative(folder, reference));
  const notes = [...parts, ...sourcesNotInUtf8(code, file)].map((name) => `${name} is not UTF-8`);
  return notes.length > 0 ? { ...result, message: `${message} (${notes.join('; ')})` } : result;
}
