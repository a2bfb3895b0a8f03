/** Text in two encodings looks alike in a message, or like noise, so a wrong answer names the file that is not UTF-8. */
import { basename, dirname, relative } from 'node:path';
import { isUtf8Content } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { isWithin, tryStat } from '../base/paths.js';
import { formatEnglish, joinClauses, msg } from '../i18n/message.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { EXECUTABLE } from '../program/language.js';
import type { SourceFile } from '../program/source-file.js';
import { collectSources } from '../program/sources.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { createSubmissionBuildOptions } from './build-submission.js';
import type { TestResult } from './result.js';

const NOT_ASCII = /\P{ASCII}/u;
const nonUtf8Sources = new WeakMap<SourceFile, string[]>();

function listSourcePaths(tools: ProblemTools, file: SourceFile): string[] {
  const { path, language } = file;
  if (language.id === EXECUTABLE) return [];
  if (tryStat(path)?.isDirectory()) return listFilesBelow(path).map((name) => `${path}/${name}`);
  try {
    return [...(collectSources(file, createSubmissionBuildOptions(tools, file)).origins?.values() ?? [])];
  } catch (error) {
    // It was changed or removed after it was built.
    if (error instanceof UsageError) return [];
    throw error;
  }
}

function listNonUtf8Sources(tools: ProblemTools, file: SourceFile): string[] {
  const names =
    nonUtf8Sources.get(file) ??
    listSourcePaths(tools, file)
      .filter((path) => tryStat(path)?.isFile() && !isUtf8Content({ path, length: 0 }))
      .map((path) => relative(dirname(file.path), path) || basename(path));
  nonUtf8Sources.set(file, names);
  return names;
}

/** For a wrong answer. `paths` are those of the test's files, if it has any. */
export function addEncodingNote(
  result: TestResult,
  tools: ProblemTools,
  file: SourceFile,
  test: LoadedTest,
  paths: Pick<Test, 'input' | 'answer'> | undefined,
): TestResult {
  const { message, expected = '', got = '' } = result;
  if (![message, expected, got].some((text) => NOT_ASCII.test(text))) return result;
  const { folder, reference } = tools.problem;
  const parts = (['input', 'answer'] as const)
    .filter((part) => !isUtf8Content(test[part]))
    .map((part) =>
      paths && isWithin(folder, paths[part])
        ? relative(folder, paths[part])
        : msg(part === 'input' ? 'the input' : 'the answer'),
    );
  // Most compilers turn such bytes into U+FFFD, so the answer itself is then valid.
  if (reference && expected.includes('\ufffd') && !isUtf8Content({ path: reference.path, length: 0 }))
    parts.push(relative(folder, reference.path));
  const notes = [...parts, ...listNonUtf8Sources(tools, file)].map((name) => msg('{name} is not UTF-8', { name }));
  if (notes.length === 0) return result;
  const reason = msg('{reason} ({note})', { reason: result.reason ?? message, note: notes.reduce(joinClauses) });
  return { ...result, message: formatEnglish(reason), ...(tools.workspace.options.addsPageDetails && { reason }) };
}
