import { basename, dirname, isAbsolute, join, parse, relative, resolve } from 'node:path';
import { MIB, MAX } from '../base/limits.js';
import { readUserFile } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { extensionOf, isWithin, tryRealPath, displayPath, tryStat } from '../base/paths.js';
import { HEADER_EXTENSIONS, IMPORTS } from './imports.js';
import { parseJavaNames } from './java.js';
import type { Language } from './language.js';
import type { SourceFile } from './source-file.js';

/** All of a program's own files, by their paths in its build folder. */
export interface Sources {
  readonly files: ReadonlyMap<string, Buffer>;
  readonly main: string;
  /** The files that the compiler is given, where that is more than the main one. */
  readonly units?: readonly string[] | undefined;
  /** The class to start, for a language that needs one. */
  readonly entry: string | undefined;
}

export interface ImportRules {
  /** Whether a file, by its real path, may be copied beside a program that imports it. */
  readonly mayImport: (path: string) => boolean;
  /** Outside this folder only headers are imported. The default is the program's own folder. */
  readonly importRoot?: string;
}

/** In GBK a character may end in the byte of a backslash, which would join the next line to a comment. */
function stripGbkLineContinuations(bytes: Buffer): Buffer {
  const lines = bytes.toString('latin1').split('\n');
  const ended = lines.map((line) => (line.includes('//') ? line.replace(/([\x81-\xfe])\\(?=\r?$)/, '$1') : line));
  return Buffer.from(ended.join('\n'), 'latin1');
}

export function readSource(path: string, { keep_bytes }: Language): Buffer {
  const bytes = readUserFile(path);
  const text = new TextDecoder().decode(bytes);
  return keep_bytes !== undefined && new RegExp(keep_bytes).test(text)
    ? stripGbkLineContinuations(bytes)
    : Buffer.from(text);
}

function addImports(
  files: Map<string, Buffer>,
  main: string,
  language: Language,
  { mayImport, importRoot }: ImportRules,
): void {
  if (!language.imports) return;
  const { candidates, extensions } = IMPORTS[language.imports];
  const importFolder = importRoot ?? tryRealPath(dirname(main)) ?? dirname(main);
  let totalBytes = 0;
  // A Map's iterator also visits what is added meanwhile.
  for (const [importer, bytes] of files) {
    const names = [...new Set(candidates(bytes.toString(), parse(importer).name))].filter(
      (name) => !isAbsolute(name) && !name.includes('\0'),
    );
    for (const path of names.flatMap((name) => [resolve(dirname(importer), name), resolve(dirname(main), name)])) {
      const status = files.has(path) ? undefined : tryStat(path);
      const real = status?.isFile() ? tryRealPath(path) : undefined;
      if (!status || !real || !extensions.includes(extensionOf(real)) || !mayImport(real)) continue;
      if (!isWithin(importFolder, real) && !HEADER_EXTENSIONS.includes(extensionOf(real))) continue;
      totalBytes += status.size;
      if (files.size > MAX.siblingFiles || totalBytes > MAX.siblingBytes) {
        throw new UsageError(
          `${displayPath(main)}: imports more than the limit of ${MAX.siblingFiles} files or ${MAX.siblingBytes / MIB} MiB`,
        );
      }
      files.set(path, readSource(path, language));
    }
  }
}

/** The nearest folder, from `folder` upwards, that holds all the paths. */
export function commonFolder(paths: readonly string[], folder: string): string {
  return paths.every((path) => isWithin(folder, path)) ? folder : commonFolder(paths, dirname(folder));
}

/** A file name with an extension that the toolchain recognises, and that it can't mistake for an option. */
function safeFileName(path: string, { extensions }: Language): string {
  const extension = extensions.includes(extensionOf(path)) ? extensionOf(path) : extensions[0];
  return `${parse(basename(path)).name.replace(/^[-@]/, '_')}.${extension ?? 'txt'}`;
}

/** A source file together with the local headers or modules that it imports. */
export function collectSources({ path, language }: SourceFile, rules: ImportRules): Sources {
  const original = resolve(path);
  const source = readSource(original, language);
  const found = new Map([[original, source]]);
  addImports(found, original, language, rules);

  const java = language.source_name?.includes('{class}') ? parseJavaNames(source.toString()) : undefined;
  const name = language.source_name?.replace('{class}', () => java?.fileClass ?? '') ?? safeFileName(path, language);
  const root = commonFolder([...found.keys()], dirname(original));
  const main = relative(root, join(dirname(original), name));
  found.delete(original);
  // javac looks for a class in its package's folder, wherever the user keeps the file.
  const buildPathOf = (file: string, bytes: Buffer): string =>
    java ? join(parseJavaNames(bytes.toString()).packageFolder, basename(file)) : relative(root, file);
  const files = new Map(Array.from(found, ([file, bytes]) => [buildPathOf(file, bytes), bytes]));
  // Node searches parent folders for package.json, and one above the cache must not decide the module type.
  if (language.imports === 'javascript') files.set('package.json', Buffer.from('{}'));
  return { files: files.set(main, source), main: main.replace(/^[-@]/, './$&'), entry: java?.entry };
}

/** Maps a name in the build folder back to the user's file. `path` is the original of `main`. */
export function originalPathOf(name: string, main: string, path: string): string {
  return relative(main, name) === '' ? path : join(dirname(path), relative(dirname(main), name));
}
