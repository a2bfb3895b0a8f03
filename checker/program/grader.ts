/** Builds a C++ submission that is only a function together with the problem's grader, which calls it. */
import { basename, join } from 'node:path';
import { stripComments } from './directives.js';
import { readSource } from './find-imports.js';
import type { Language } from './language.js';
import type { Sources } from './sources.js';

/** Here the grader has its own headers, even if the submission has others of the same names. */
const FOLDER = '.grader';

function mentionsMain(source: Buffer): boolean {
  return source.includes('main') && /\bmain\b/.test(stripComments(source.toString()).replaceAll(/"[^"\n]*"/g, ''));
}

/** `paths` are the grader's source and then its headers. A program with a `main` of its own is left as it is. */
export function addGrader(sources: Sources, language: Language, paths: readonly string[] = []): Sources {
  const [driver] = paths;
  if (driver === undefined || language.id !== 'cpp' || [...sources.files.values()].some(mentionsMain)) return sources;
  const added = paths.map((path) => [join(FOLDER, basename(path)), readSource(path, language)] as const);
  return {
    ...sources,
    files: new Map([...sources.files, ...added]),
    units: [sources.main, join(FOLDER, basename(driver))],
    searchPath: [...(sources.searchPath ?? []), FOLDER],
  };
}
