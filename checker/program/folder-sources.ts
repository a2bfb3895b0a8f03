/** Reads a program that is a folder of files, as in problem packages. */
import { readFileSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { MIB, MAX } from '../base/limits.js';
import { UsageError } from '../base/errors.js';
import { extensionOf, withFileErrors, displayPath, tryStat } from '../base/paths.js';
import { listEntries } from '../base/listing.js';
import { CompileError } from './compile.js';
import { readSource } from './find-imports.js';
import { parseJavaNames } from './java.js';
import type { Language } from './language.js';
import { asArgument, type Sources } from './sources.js';

const MAIN_NAME = /^(?:__main__|main)\./i;
const MAIN_FUNCTION = /\b(?:void|int|fn|func?)\s+main\b|__main__/;
const PASCAL_UNIT = /^[ \t]*unit\s+[\w.]+\s*;/im;
/** In other languages, the compiler finds the rest from the main file. */
const COMPILES_ALL_SOURCES = ['c', 'java', 'go', 'kotlin', 'csharp'];

/** The files in a folder and below it, by their paths from there. */
export function listFilesBelow(folder: string): string[] {
  const names: string[] = [];
  let entries = 0;
  let bytes = 0;
  const visit = (prefix: string): void => {
    for (const { name, path, isFolder } of listEntries(join(folder, prefix))) {
      const status = tryStat(path);
      if (status?.isFile()) names.push(prefix + name);
      bytes += status?.size ?? 0;
      if (++entries > MAX.siblingFiles || bytes > MAX.programBytes) {
        throw new UsageError(
          `${displayPath(folder)}: more than the limit of ${MAX.siblingFiles} files or ${MAX.programBytes / MIB} MiB`,
        );
      }
      if (isFolder) visit(`${prefix}${name}/`);
    }
  };
  visit('');
  return names.sort();
}

function isSourceOf({ extensions }: Language, name: string): boolean {
  return extensions.includes(extensionOf(name));
}

function toKotlinClass(path: string): string {
  return `${parse(path).name.replace(/^./, (letter) => letter.toUpperCase())}Kt`;
}

export function readFilesBelow(folder: string, language?: Language): Map<string, Buffer> {
  const read = (path: string): Buffer =>
    language && isSourceOf(language, path)
      ? readSource(path, language)
      : withFileErrors(path, () => readFileSync(path));
  return new Map(listFilesBelow(folder).map((name) => [name, read(join(folder, name))]));
}

/**
 * Makes a program of these files. Its main file is the one that `entry` names, as a file or a class; else one called
 * main, preferring `included` files; else one with a main function, preferring the program's own.
 */
export function readFolderProgram(
  files: ReadonlyMap<string, Buffer>,
  language: Language,
  entry: string | undefined,
  included: readonly string[],
): Sources {
  const names = [...[...files.keys()].filter((name) => !included.includes(name)), ...included];
  const sources = names.filter((name) => isSourceOf(language, name));
  const text = (name: string): string => files.get(name)?.toString() ?? '';
  const isEntry = (name: string): boolean =>
    name === entry || [parse(name).name, toKotlinClass(name)].includes(entry?.split('.').at(-1) ?? '');
  const hasMain = (name: string): boolean =>
    language.imports === 'pascal' ? !PASCAL_UNIT.test(text(name)) : MAIN_FUNCTION.test(text(name));
  // A script needs no main function, and an included module may have one for its own tests.
  const isScript = language.imports === 'python' || language.imports === 'javascript';
  const candidates = isScript ? sources.filter((name) => !included.includes(name)) : sources;
  const main =
    entry === undefined
      ? ([...included, ...sources].find((name) => isSourceOf(language, name) && MAIN_NAME.test(basename(name))) ??
        candidates.find(hasMain) ??
        sources[0])
      : sources.find(isEntry);
  if (main === undefined) throw new CompileError(`It has no ${language.name} source${entry ? ` for ${entry}` : ''}.`);
  return {
    files: language.imports === 'javascript' ? new Map([['package.json', Buffer.from('{}')], ...files]) : files,
    main: asArgument(main),
    units: COMPILES_ALL_SOURCES.includes(language.imports ?? language.id) ? sources.map(asArgument) : undefined,
    entry: language.imports === 'java' ? parseJavaNames(text(main)).entry : undefined,
  };
}
