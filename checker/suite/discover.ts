/** Finds the sources in a library that may be tests. */
import { readFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { readHead, refuseUtf16 } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { MAX } from '../base/limits.js';
import { listEntries, naturalKey, sortedBy } from '../base/listing.js';
import { displayPath, extensionOf, tryRealPath, tryStat, withFileErrors } from '../base/paths.js';
import type { Languages } from '../program/config.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import type { Language } from '../program/language.js';
import { languageByExtension } from '../program/source-file.js';
import { type Attributes, listTargets, MARKS, readComments, readMacros } from './attributes.js';

/** Those tools also run these languages. A test in one of them is reported, even if Grundy can't run it. */
const OTHER_EXTENSIONS = ['csx', 'hs', 'nim', 'rb', 'ruby', 'cr', 'd', 'ml', 'jl', 'awk', 'sed'];
const TEST_NAME = /\.test\./;
const ENCODED_MARKS = MARKS.flatMap((mark) => [Buffer.from(mark), Buffer.from(mark, 'utf16le')]);

export interface Candidate {
  /** As results show it: below the folder as the user spelt that. */
  readonly path: string;
  /** Undefined if no known language has its extension. */
  readonly language: Language | undefined;
  readonly comments: Attributes;
  readonly macros: Attributes;
  /** Its `macros` are only a guess until the preprocessor has run. */
  readonly needsPreprocessor: boolean;
  /** Why it can't be read. */
  readonly fault?: string;
}

export interface DiscoveryRules {
  readonly languages: Languages;
  /** More extensions of files that may be tests. */
  readonly extensions: readonly string[];
  readonly readsMacros: boolean;
  /** The real paths of folders to leave out. */
  readonly excluded: readonly string[];
}

export function listSourceExtensions({ languages, extensions }: DiscoveryRules): string[] {
  return [...languages.flatMap((one) => one.extensions), ...HEADER_EXTENSIONS, ...OTHER_EXTENSIONS, ...extensions];
}

/** A link to a folder is not followed. It would repeat a part of the library, or lead out of it. */
function listTree(top: string, excluded: readonly string[]): { folders: string[]; files: string[] } {
  const folders = [top];
  const files: string[] = [];
  const realTop = tryRealPath(top) ?? top;
  // An array's iterator also visits what is added meanwhile.
  for (const folder of folders) {
    for (const { name, isFolder } of listEntries(folder)) {
      const path = join(folder, name);
      const real = isFolder ? tryRealPath(path) : undefined;
      if (real === undefined) files.push(path);
      else if (real === join(realTop, relative(top, path)) && !excluded.includes(real)) folders.push(path);
    }
    if (folders.length + files.length > MAX.packageFiles)
      throw new UsageError(`${displayPath(resolve(top))}: more than the limit of ${MAX.packageFiles} files`);
  }
  return { folders, files };
}

function readStart(path: string): Buffer | undefined {
  const status = tryStat(path);
  if (!status?.isFile()) return undefined;
  const { size: length } = status;
  return withFileErrors(path, () =>
    length <= MAX.sourceBytes ? readFileSync(path) : readHead({ path, length }, MAX.sourceBytes),
  );
}

function examine(path: string, { languages, readsMacros }: DiscoveryRules): Candidate | undefined {
  const isHeader = HEADER_EXTENSIONS.includes(extensionOf(path));
  const language = languageByExtension(languages, isHeader ? 'header.cpp' : path);
  const isNamedAsTest = TEST_NAME.test(basename(path));
  const mayDefine = readsMacros && language?.imports === 'c' && (!isHeader || isNamedAsTest);
  const blank = { path, language, comments: new Map(), macros: new Map(), needsPreprocessor: false };
  try {
    const bytes = readStart(path);
    if (!bytes || !((mayDefine && isNamedAsTest) || ENCODED_MARKS.some((mark) => bytes.includes(mark))))
      return undefined;
    refuseUtf16(path, bytes);
    const text = new TextDecoder().decode(bytes);
    const comments = readComments(text);
    if (listTargets(comments).length > 0) return { ...blank, comments };
    if (!mayDefine) return comments.size > 0 ? { ...blank, comments } : undefined;
    const { attributes: macros, isConditional } = readMacros(text);
    const isTest = listTargets(macros).length > 0;
    // A file that is named as a test may have its PROBLEM from a header.
    const needsPreprocessor = isTest ? isConditional : isNamedAsTest;
    return isTest || needsPreprocessor || comments.size > 0
      ? { ...blank, comments, macros, needsPreprocessor }
      : undefined;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { ...blank, fault: error.message };
  }
}

/** The files with attributes, in order of their paths, and all the folders that were searched. */
export function discover(top: string, rules: DiscoveryRules): { candidates: Candidate[]; folders: string[] } {
  const { folders, files } = listTree(top, rules.excluded);
  const extensions = new Set(listSourceExtensions(rules));
  const candidates = files.flatMap((path) => (extensions.has(extensionOf(path)) && examine(path, rules)) || []);
  return { candidates: sortedBy(candidates, ({ path }) => naturalKey(path)), folders };
}
