/** Finds the submissions in a folder, such as a class's. */
import { join } from 'node:path';
import type { JudgeOptions } from '../api/judge.js';
import { readUserFile } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { MAX } from '../base/limits.js';
import { listEntries, naturalKey, sortedBy } from '../base/listing.js';
import { extensionOf, isWithin, tryRealPath, tryStat } from '../base/paths.js';
import type { Result } from '../judge/result.js';
import type { Problem } from '../problem/problem.js';
import { loadLanguages } from '../program/config.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import { resolveSourceFile, languageByExtension } from '../program/source-file.js';
import { pluralize } from '../report/text.js';
import { describeLink } from '../run/import-boundary.js';

export interface Submissions {
  readonly paths: string[];
  /** CE for each source in a folder that can't be read, so that one of them does not stop the others. */
  readonly refused: Result[];
  /** The files in a folder that are in no known language. */
  readonly skipped: string[];
  /** The folders that were given. */
  readonly folders: string[];
}

export function describeSkipped(skipped: readonly string[]): string {
  return `Left out ${pluralize(skipped.length, 'file')} in no known language: ${skipped.join(', ')}`;
}

function leadsOutOf(folder: string, path: string): boolean {
  const real = tryRealPath(path);
  return real !== undefined && !isWithin(tryRealPath(folder) ?? folder, real);
}

/** The files below `root`, and the links to folders outside it, which are not entered. */
function collect(root: string): string[] {
  const files: string[] = [];
  let entries = 0;
  const visit = (folder: string, depth: number): void => {
    for (const { name, isFolder } of sortedBy(listEntries(folder), (entry) => naturalKey(entry.name))) {
      if (depth > MAX.folderDepth || ++entries > MAX.submissions)
        throw new UsageError(
          `${folder}: past the limit of ${MAX.folderDepth} nested folders, or ${MAX.submissions} files`,
        );
      const path = join(folder, name);
      if (isFolder && !leadsOutOf(root, path)) visit(path, depth + 1);
      else if (!HEADER_EXTENSIONS.includes(extensionOf(name))) files.push(path);
    }
  };
  visit(root, 1);
  return files;
}

function addFolder(found: Submissions, folder: string, problem: Problem, options: JudgeOptions): void {
  const languages = loadLanguages(options.config);
  found.folders.push(folder);
  const before = found.paths.length + found.refused.length;
  for (const path of collect(folder)) {
    const language = languageByExtension(languages, path)?.id;
    if (language === undefined && !tryStat(path)?.isDirectory()) {
      found.skipped.push(path);
      continue;
    }
    try {
      if (leadsOutOf(folder, path)) throw new UsageError(describeLink(path));
      resolveSourceFile(path, languages, language);
      readUserFile(path);
      found.paths.push(path);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      found.refused.push({
        problem: problem.id,
        submission: path,
        language: language ?? '',
        verdict: 'CE',
        message: error.message,
        score: null,
        tests: [],
        counterexample: null,
      });
    }
  }
  if (found.paths.length + found.refused.length === before)
    throw new UsageError(`${folder}: no source files in this folder`);
}

/**
 * The given files, with each folder replaced by the sources in it and below it, in natural order.
 * With `oneProgram`, a folder is one submission.
 */
export function findSubmissions(
  given: readonly string[],
  problem: Problem,
  options: JudgeOptions & { readonly oneProgram?: boolean },
): Submissions {
  const found: Submissions = { paths: [], refused: [], skipped: [], folders: [] };
  for (const path of given) {
    if (!options.oneProgram && tryStat(path)?.isDirectory()) addFolder(found, path, problem, options);
    else found.paths.push(path);
  }
  return found;
}
