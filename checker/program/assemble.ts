/** Gathers the files that a program is built from: its own, and those that the problem adds. */
import { basename, dirname, join } from 'node:path';
import { KIB } from '../base/limits.js';
import { extensionOf, tryStat } from '../base/paths.js';
import { CompileError } from './compile.js';
import { filesWithConstants } from './constants.js';
import { readFilesBelow, readFolderProgram } from './folder-sources.js';
import { HEADER_EXTENSIONS } from './imports.js';
import type { SourceFile } from './source-file.js';
import { collectSources, type ImportRules, readSource, type Sources } from './sources.js';

const TESTLIB_INCLUDE = /(#[ \t]*include[ \t]*)[<"]testlib\.h[>"]/;

type Constants = Readonly<Record<string, string>> | undefined;

/** The changes that a problem makes to a program before it is compiled. */
export interface Additions {
  /** A folder whose files are added to the program's own, replacing any of the same name. */
  readonly included?: string | undefined;
  /** Values for `{{name}}` in the program's own files, and in the included ones. */
  readonly constants?: Constants;
  readonly includedConstants?: Constants;
  /** The header to put beside each file that includes testlib.h. */
  readonly testlib?: string | undefined;
  /** The size limit on the program's own files. */
  readonly codeKib?: number | undefined;
}

function readOwnFiles(file: SourceFile, rules: ImportRules): ReadonlyMap<string, Buffer> {
  const { path, language } = file;
  if (tryStat(path)?.isDirectory()) return readFilesBelow(path, language);
  // An included driver imports the submission by its file name, so that is kept. Only Java derives it from the source.
  if (language.imports === 'python') return new Map([[basename(path), readSource(path, language)]]);
  return collectSources(file, rules).files;
}

function addTestlib(files: Map<string, Buffer>, header: Buffer): void {
  for (const [name, bytes] of [...files]) {
    const text = bytes.toString('latin1');
    if (!TESTLIB_INCLUDE.test(text)) continue;
    files.set(name, Buffer.from(text.replace(TESTLIB_INCLUDE, '$1"testlib.h"'), 'latin1'));
    const beside = join(dirname(name), 'testlib.h');
    if (!files.has(beside)) files.set(beside, header);
  }
}

function rewriteSources(files: Sources['files'], { language, rewrite }: SourceFile): Sources['files'] {
  if (!rewrite) return files;
  const extensions = [...language.extensions, ...HEADER_EXTENSIONS];
  const rewriteFile = (name: string, bytes: Buffer): Buffer =>
    extensions.includes(extensionOf(name)) ? Buffer.from(rewrite(bytes.toString('latin1')), 'latin1') : bytes;
  return new Map(Array.from(files, ([name, bytes]) => [name, rewriteFile(name, bytes)]));
}

export function assembleSources(file: SourceFile, options: Additions & ImportRules): Sources {
  const { included, constants, includedConstants, testlib, codeKib = Infinity } = options;
  const single =
    included === undefined && !tryStat(file.path)?.isDirectory() ? collectSources(file, options) : undefined;
  const own = rewriteSources(single?.files ?? readOwnFiles(file, options), file);
  if ([...own.values()].reduce((sum, { length }) => sum + length, 0) > KIB * codeKib)
    throw new CompileError(`The source is larger than the problem's limit of ${codeKib} KiB.`);
  const added = included === undefined ? new Map<string, Buffer>() : readFilesBelow(included, file.language);
  const files = new Map([...filesWithConstants(own, constants), ...filesWithConstants(added, includedConstants)]);
  if (testlib !== undefined && file.language.imports === 'c') addTestlib(files, readSource(testlib, file.language));
  return single ? { ...single, files } : readFolderProgram(files, file.language, file.entry, [...added.keys()]);
}
