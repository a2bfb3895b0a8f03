/** Gathers the files that a program is built from: its own, and those that the problem adds. */
import { basename, dirname, join, resolve } from 'node:path';
import { KIB } from '../base/limits.js';
import { extensionOf, tryStat } from '../base/paths.js';
import { CompileError } from './compile.js';
import { filesWithConstants } from './constants.js';
import { type ImportRules, readSource } from './find-imports.js';
import { readFilesBelow, readFolderProgram } from './folder-sources.js';
import { addGrader } from './grader.js';
import { HEADER_EXTENSIONS } from './imports.js';
import type { SourceFile } from './source-file.js';
import { addFolderImports, collectSources, LIBRARY_PREFIX, type Sources } from './sources.js';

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
  /** For a C++ program with no `main`: the source that calls it, and then that one's headers. */
  readonly grader?: readonly string[] | undefined;
  /** The size limit on the program's own files. */
  readonly codeKib?: number | undefined;
}

function readOwnFiles(file: SourceFile, rules: ImportRules): Pick<Sources, 'files' | 'searchPath' | 'origins'> {
  const { path, language } = file;
  if (tryStat(path)?.isDirectory()) return { files: readFilesBelow(path, language) };
  // An included driver imports the submission by its file name, so that is kept. Only Java derives it from the source.
  if (language.imports !== 'python') return collectSources(file, rules);
  const name = basename(path);
  return { files: new Map([[name, readSource(path, language)]]), origins: new Map([[name, resolve(path)]]) };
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
  const isFolder = tryStat(file.path)?.isDirectory() === true;
  const single = included === undefined && !isFolder ? collectSources(file, options) : undefined;
  const found = single ?? readOwnFiles(file, options);
  const own = rewriteSources(found.files, file);
  const sizes = Array.from(own, ([name, { length }]) => (name.startsWith(LIBRARY_PREFIX) ? 0 : length));
  if (sizes.reduce((sum, size) => sum + size, 0) > KIB * codeKib)
    throw new CompileError(`The source is larger than the problem's limit of ${codeKib} KiB.`);
  const added = included === undefined ? new Map<string, Buffer>() : readFilesBelow(included, file.language);
  const files = new Map([...filesWithConstants(own, constants), ...filesWithConstants(added, includedConstants)]);
  if (testlib !== undefined && file.language.imports === 'c') addTestlib(files, readSource(testlib, file.language));
  if (single) return addGrader({ ...single, files }, file.language, options.grader);
  const program = { ...found, ...readFolderProgram(files, file.language, file.entry, [...added.keys()]) };
  return isFolder && file.includeFolders ? addFolderImports(file, program, options) : program;
}
