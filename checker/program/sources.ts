/** Lays out a program's files, and those that it imports, in its build folder. */
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { extensionOf, isWithin } from '../base/paths.js';
import { type ImportRules, ImportSearch, readSource } from './find-imports.js';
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
  /** The folders in the build folder that stand for the user's include folders. */
  readonly searchPath?: readonly string[] | undefined;
  /** The absolute path of the user's file that each of `files` is a copy of. */
  readonly origins?: ReadonlyMap<string, string> | undefined;
}

/** With a number after it, the name in the build folder of an include folder that lies apart from the program. */
export const LIBRARY_PREFIX = '.library-';

/** The nearest folder, from `folder` upwards, that holds all the paths. */
export function commonFolder(paths: readonly string[], folder: string): string {
  return paths.every((path) => isWithin(folder, path)) ? folder : commonFolder(paths, dirname(folder));
}

/** A name that a compiler can't mistake for an option. */
export function asArgument(name: string): string {
  return name.replace(/^[-@]/, './$&');
}

/** A file name with an extension that the toolchain recognises, and that it can't mistake for an option. */
function safeFileName(path: string, { extensions }: Language): string {
  const extension = extensions.includes(extensionOf(path)) ? extensionOf(path) : extensions[0];
  return `${parse(basename(path)).name.replace(/^[-@]/, '_')}.${extension ?? 'txt'}`;
}

/**
 * Returns what maps the user's paths to those in the build folder. Folders that overlap are copied as one tree, so
 * relative paths keep their meaning, and a header that is reached in two ways is still one file.
 */
function planLayout({ files, usedFolders }: ImportSearch, home: string): (path: string) => string {
  const listFilesOf = (folder: string): string[] =>
    [...files].flatMap(([path, { base }]) => (base === folder ? path : []));
  const spans = [home, ...usedFolders].map((folder) => commonFolder(listFilesOf(folder), folder));
  const outermost = (span: string): string =>
    spans.reduce((outer, other) => (isWithin(other, outer) ? other : outer), span);
  const trees = [...new Set(spans.map(outermost))];
  return (path) => {
    const index = trees.findIndex((tree) => isWithin(tree, path));
    return join(index === 0 ? '' : `${LIBRARY_PREFIX}${index}`, relative(trees[index] ?? home, path));
  };
}

/** `own` holds the files of `sources` by their absolute paths, and `sources` names them from `home`. */
function addImports(
  file: SourceFile,
  home: string,
  own: ReadonlyMap<string, { readonly name: string; readonly bytes: Buffer }>,
  sources: Pick<Sources, 'main' | 'units' | 'entry'>,
  rules: ImportRules,
): Sources {
  const isJava = file.language.source_name?.includes('{class}') === true;
  const search = new ImportSearch(
    file,
    home,
    Array.from(own, ([path, { bytes }]) => [path, bytes] as const),
    rules,
  );
  const place = planLayout(search, home);
  const placeOwn = (name: string): string => (isJava ? name : place(join(home, name)));
  // javac looks for a class in its package's folder, wherever the user keeps the file.
  const placeImported = (path: string, bytes: Buffer): string =>
    isJava ? join(parseJavaNames(bytes.toString()).packageFolder, basename(path)) : place(path);
  const copies = [
    ...[...search.files].flatMap(([path, { bytes }]) =>
      own.has(path) ? [] : { path, bytes, name: placeImported(path, bytes) },
    ),
    ...Array.from(own, ([path, { name, bytes }]) => ({ path, bytes, name: placeOwn(name) })),
  ];
  const files = new Map(copies.map(({ name, bytes }) => [name, bytes]));
  // Node searches parent folders for package.json, and one above the cache must not decide the module type.
  if (file.language.imports === 'javascript' && !files.has('package.json'))
    files.set('package.json', Buffer.from('{}'));
  return {
    files,
    main: asArgument(placeOwn(sources.main)),
    units: sources.units?.map((name) => asArgument(placeOwn(name))),
    entry: sources.entry,
    searchPath: isJava ? [] : search.usedFolders.map(place),
    origins: new Map(copies.map(({ name, path }) => [name, path])),
  };
}

/** A source file together with the local headers or modules that it imports. */
export function collectSources(file: SourceFile, rules: ImportRules): Sources {
  const { path, language } = file;
  const original = resolve(path);
  const bytes = readSource(original, language);
  const java = language.source_name?.includes('{class}') ? parseJavaNames(bytes.toString()) : undefined;
  const name = language.source_name?.replace('{class}', () => java?.fileClass ?? '') ?? safeFileName(path, language);
  const own = new Map([[original, { name, bytes }]]);
  return addImports(file, dirname(original), own, { main: name, entry: java?.entry }, rules);
}

/** A program that is a folder, together with what it imports from outside. */
export function addFolderImports(file: SourceFile, sources: Sources, rules: ImportRules): Sources {
  const home = resolve(file.path);
  const own = new Map(Array.from(sources.files, ([name, bytes]) => [join(home, name), { name, bytes }]));
  return addImports(file, home, own, sources, rules);
}
