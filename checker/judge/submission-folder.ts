/** Finds the submissions in a folder, such as a class's. */
import { join } from 'node:path';
import { MOST } from '../bounds.js';
import { readUserFile } from '../content.js';
import { UsageError } from '../errors.js';
import { extensionOf, isWithin, realPathOf, statusOf } from '../paths.js';
import { entriesOf, naturalKey, sortedBy } from '../listing.js';
import type { Problem } from '../problem/problem.js';
import { loadLanguages } from '../program/config.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import { identify, languageByExtension } from '../program/source-file.js';
import { describeLink } from './import-boundary.js';
import type { JudgeOptions } from './judge.js';
import type { Result } from './result.js';

export interface Submissions {
  readonly paths: string[];
  /** CE for each source in a folder that can't be read, so that one of them does not stop the others. */
  readonly refused: Result[];
  /** The files in a folder that are in no known language. */
  readonly skipped: string[];
  /** The folders that were given. */
  readonly folders: string[];
}

function leadsOutOf(folder: string, path: string): boolean {
  const real = realPathOf(path);
  return real !== undefined && !isWithin(realPathOf(folder) ?? folder, real);
}

/** The files below `root`, and the links to folders outside it, which are not entered. */
function collect(root: string): string[] {
  const files: string[] = [];
  let entries = 0;
  const visit = (folder: string, depth: number): void => {
    for (const { name, isFolder } of sortedBy(entriesOf(folder), (entry) => naturalKey(entry.name))) {
      if (depth > MOST.folderDepth || ++entries > MOST.submissions)
        throw new UsageError(
          `${folder}: past the limit of ${MOST.folderDepth} nested folders, or ${MOST.submissions} files`,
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
    if (language === undefined && !statusOf(path)?.isDirectory()) {
      found.skipped.push(path);
      continue;
    }
    try {
      if (leadsOutOf(folder, path)) throw new UsageError(describeLink(path));
      identify(path, languages, language);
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

/** The given files, with each folder replaced by the sources in it and below it, in natural order. */
export function submissionsAmong(given: readonly string[], problem: Problem, options: JudgeOptions): Submissions {
  const found: Submissions = { paths: [], refused: [], skipped: [], folders: [] };
  for (const path of given) {
    if (statusOf(path)?.isDirectory()) addFolder(found, path, problem, options);
    else found.paths.push(path);
  }
  return found;
}
