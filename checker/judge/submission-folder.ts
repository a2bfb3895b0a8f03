/** Finds the submissions in a folder, such as a class's. */
import { join } from 'node:path';
import { MOST } from '../bounds.js';
import { readUserFile } from '../content.js';
import { UsageError } from '../errors.js';
import { extensionOf, statusOf } from '../paths.js';
import { entriesOf, naturalKey, sortedBy } from '../listing.js';
import type { Problem } from '../problem/problem.js';
import { loadLanguages } from '../program/config.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import { identify, languageByExtension } from '../program/source-file.js';
import type { JudgeOptions } from './judge.js';
import type { Result } from './result.js';

export interface Submissions {
  readonly paths: string[];
  /** CE for each source in a folder that can't be read, so that one of them does not stop the others. */
  readonly refused: Result[];
  /** The files in a folder that are in no known language. */
  readonly skipped: string[];
}

function collect(folder: string, depth: number, files: string[], visited: { entries: number }): string[] {
  for (const { name, isFolder } of sortedBy(entriesOf(folder), (entry) => naturalKey(entry.name))) {
    if (depth > MOST.folderDepth || ++visited.entries > MOST.submissions)
      throw new UsageError(
        `${folder}: past the limit of ${MOST.folderDepth} nested folders, or ${MOST.submissions} files`,
      );
    if (isFolder) collect(join(folder, name), depth + 1, files, visited);
    else if (!HEADER_EXTENSIONS.includes(extensionOf(name))) files.push(join(folder, name));
  }
  return files;
}

function addFolder(found: Submissions, folder: string, problem: Problem, options: JudgeOptions): void {
  const languages = loadLanguages(options.config);
  const before = found.paths.length + found.refused.length;
  for (const path of collect(folder, 1, [], { entries: 0 })) {
    const language = languageByExtension(languages, path)?.id;
    if (language === undefined) {
      found.skipped.push(path);
      continue;
    }
    try {
      identify(path, languages, language);
      readUserFile(path);
      found.paths.push(path);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      found.refused.push({
        ...{ problem: problem.id, submission: path, language, verdict: 'CE', message: error.message },
        ...{ score: null, tests: [], counterexample: null },
      });
    }
  }
  if (found.paths.length + found.refused.length === before)
    throw new UsageError(`${folder}: no source files in this folder`);
}

/** The given files, with each folder replaced by the sources in it and below it, in natural order. */
export function submissionsAmong(given: readonly string[], problem: Problem, options: JudgeOptions): Submissions {
  const found: Submissions = { paths: [], refused: [], skipped: [] };
  for (const path of given) {
    if (statusOf(path)?.isDirectory()) addFolder(found, path, problem, options);
    else found.paths.push(path);
  }
  return found;
}
