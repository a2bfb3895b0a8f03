/** Finds each student's source for each problem. */
import { basename, dirname, join, parse, relative } from 'node:path';
import { UsageError } from '../base/errors.js';
import { MAX } from '../base/limits.js';
import { type Entry, listEntries, naturalKey, sortedBy } from '../base/listing.js';
import { displayPath, extensionOf, isWithin, tryRealPath } from '../base/paths.js';
import type { Languages } from '../program/config.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import { languageByExtension } from '../program/source-file.js';
import type { ClassProblem } from './problems.js';

/** What is left from building and trying a program. Any other file may be a source that was saved wrongly. */
const LEFTOVERS = [...HEADER_EXTENSIONS, ...'exe o obj class pyc in out ans db ini'.split(' ')];

/** A file that is not judged, by its path in the student's folder. */
export interface UnusedFile {
  readonly file: string;
  /** A duplicate is a second source for a problem. */
  readonly reason: 'misnamed' | 'duplicate';
}

export interface Student {
  readonly name: string;
  /** Their sources may import only from below it. */
  readonly folder: string | undefined;
  /** By the problem's id. */
  readonly sources: ReadonlyMap<string, string>;
  readonly unused: readonly UnusedFile[];
}

export interface Roll {
  readonly students: readonly Student[];
  /** The files that lie beside the students' folders. */
  readonly strays: readonly string[];
}

/** Links to folders are listed as files, and not entered. A student's clutter must not stop the class, so it is cut off. */
function listFiles(top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    for (const { name, path, isFolder } of listEntries(folder)) {
      const depth = relative(top, path).split('/').length;
      const isEntered = isFolder && depth < MAX.folderDepth && folders.length < MAX.siblingFiles;
      if (isEntered && tryRealPath(path) === join(tryRealPath(folder) ?? folder, name)) folders.push(path);
      else files.push(path);
    }
  }
  return sortedBy(files, naturalKey);
}

function isSameName(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

/** The files that are named for the problem, best first: by their place, and then in the order of the languages. */
function findSourcesFor(
  { problem: { id }, prefersSubfolder }: ClassProblem,
  folder: string,
  files: readonly string[],
  languages: Languages,
): string[] {
  const ranked = files.flatMap((path) => {
    const language = languageByExtension(languages, path);
    const isInSubfolder = dirname(dirname(path)) === folder && isSameName(basename(dirname(path)), id);
    if (!language || !isSameName(parse(path).name, id) || (dirname(path) !== folder && !isInSubfolder)) return [];
    return { path, rank: (isInSubfolder === prefersSubfolder ? 0 : languages.length) + languages.indexOf(language) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ path }) => path);
}

export function readStudent(
  { name, path }: Pick<Entry, 'name' | 'path'>,
  problems: readonly ClassProblem[],
  languages: Languages,
): Student {
  if (tryRealPath(path) === undefined)
    throw new UsageError(
      `${displayPath(path)}: the folder's name is not UTF-8. Rename it, or unpack it with its encoding.`,
    );
  const files = listFiles(path);
  const sources = new Map<string, string>();
  const named = new Set<string>();
  for (const problem of problems) {
    const found = findSourcesFor(problem, path, files, languages);
    if (found[0] !== undefined) sources.set(problem.problem.id, found[0]);
    for (const file of found) named.add(file);
  }
  const judged = new Set(sources.values());
  const isLeftover = (file: string): boolean =>
    LEFTOVERS.includes(extensionOf(file)) || [...judged].some((source) => source.startsWith(`${file}.`));
  const unused = files
    .filter((file) => !judged.has(file) && !isLeftover(file))
    .map((file): UnusedFile => ({ file: relative(path, file), reason: named.has(file) ? 'duplicate' : 'misnamed' }));
  return { name, folder: path, sources, unused };
}

/** Each subfolder is a student. With one problem, so is each source, such as ann.cpp. `roster` adds those with no folder. */
export function findStudents(
  folder: string,
  problems: readonly ClassProblem[],
  roster: readonly string[],
  languages: Languages,
): Roll {
  const holdsProblem = ({ path }: Entry): boolean => problems.some(({ problem }) => isWithin(path, problem.folder));
  const entries = listEntries(folder).filter((entry) => !holdsProblem(entry));
  if (entries.length > MAX.submissions)
    throw new UsageError(`${displayPath(folder)}: past the limit of ${MAX.submissions} students`);
  const students = entries.filter(({ isFolder }) => isFolder).map((entry) => readStudent(entry, problems, languages));
  const names = new Set(students.map(({ name }) => name));
  const only = problems.length === 1 ? problems[0]?.problem.id : undefined;
  const strays: string[] = [];
  for (const { name: fileName, path } of entries.filter(({ isFolder }) => !isFolder)) {
    const name = names.has(parse(fileName).name) ? fileName : parse(fileName).name;
    if (only === undefined || !languageByExtension(languages, path)) strays.push(path);
    else {
      names.add(name);
      students.push({ name, folder, sources: new Map([[only, path]]), unused: [] });
    }
  }
  if (students.length === 0)
    throw new UsageError(
      `${displayPath(folder)}: no students. It needs a folder for each, with PROBLEM.cpp or the like.`,
    );
  for (const name of new Set(roster))
    if (!names.has(name)) students.push({ name, folder: undefined, sources: new Map(), unused: [] });
  return { students: sortedBy(students, ({ name }) => naturalKey(name)), strays };
}
