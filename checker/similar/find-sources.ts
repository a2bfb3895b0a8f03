/** Finds a class's sources, and whose and for which problem each is. */
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import { readUserFile } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { MAX } from '../base/limits.js';
import { findSubfolder, listEntries, naturalKey, sortedBy } from '../base/listing.js';
import { displayPath, extensionOf, isWithin, tryRealPath, tryStat } from '../base/paths.js';
import type { Languages } from '../program/config.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import { languageByExtension } from '../program/source-file.js';
import type { SkippedFile, Source, StudentSource } from './similarity.js';

/** Students' folders also hold their tests and programs. */
const MAX_FILES = 10 * MAX.submissions;

export interface FoundSources {
  readonly sources: readonly StudentSource[];
  readonly templates: readonly Source[];
  readonly skipped: readonly SkippedFile[];
}

/** The files below `root`. A link to a folder is listed as a file. */
function listFiles(root: string): string[] {
  const files: string[] = [];
  let entries = 0;
  const visit = (folder: string, depth: number): void => {
    for (const { name, isFolder } of sortedBy(
      listEntries(folder),
      (entry) => `${naturalKey(entry.name)}\0${entry.name}`,
    )) {
      if (++entries > MAX_FILES) throw new UsageError(`${root}: past the limit of ${MAX_FILES} files`);
      const path = join(folder, name);
      const isEntered =
        isFolder && depth < MAX.folderDepth && tryRealPath(path) === join(tryRealPath(folder) ?? folder, name);
      if (isEntered) visit(path, depth + 1);
      else files.push(path);
    }
  };
  visit(root, 1);
  return files;
}

/** Throws a `UsageError` with the reason if it is no source. */
function readSource(path: string, languages: Languages): Source {
  const language = HEADER_EXTENSIONS.includes(extensionOf(path)) ? 'cpp' : languageByExtension(languages, path)?.id;
  if (tryStat(path)?.isDirectory())
    throw new UsageError(`${displayPath(path)}: a folder that is a link, or lies too deep`);
  if (language === undefined) throw new UsageError(`${displayPath(path)}: its extension is of no known language`);
  // Comments in another encoding do no harm, so bytes that are not UTF-8 are only replaced.
  const text = new TextDecoder().decode(readUserFile(path, MAX.sourceBytes));
  return { path, language, text: text.replaceAll(/\r\n?/g, '\n') };
}

/** A contest's folder has its students in source/. An unpacked archive may have a folder around them. */
function findClassFolder(folder: string, depth = 0): string {
  const sources = findSubfolder(folder, 'source');
  const [only, other] = listEntries(folder);
  if (sources !== undefined) return sources;
  return only?.isFolder && !other && depth < MAX.folderDepth
    ? findClassFolder(join(folder, only.name), depth + 1)
    : folder;
}

/** A name is taken for a problem's only if most students use it, since others name their files as they like. */
function keepCommonProblems(sources: readonly StudentSource[]): StudentSource[] {
  const students = new Set(sources.map(({ student }) => student)).size;
  const users = new Map<string | undefined, Set<string>>();
  for (const { problem, student } of sources)
    users.set(problem, (users.get(problem) ?? new Set<string>()).add(student));
  return sources.map((source) =>
    2 * (users.get(source.problem)?.size ?? 0) > students ? source : { ...source, problem: undefined },
  );
}

function readTemplates(given: string, languages: Languages): Source[] {
  if (!tryStat(given)) throw new UsageError(`${given}: no such file or directory`);
  if (!tryStat(given)?.isDirectory()) return [readSource(given, languages)];
  const paths = listFiles(given).filter(
    (path) => HEADER_EXTENSIONS.includes(extensionOf(path)) || languageByExtension(languages, path),
  );
  if (paths.length === 0) throw new UsageError(`${given}: no source files in this folder`);
  return paths.map((path) => readSource(path, languages));
}

/** In a folder, each subfolder is a student, and so is each file. A template among them is no student's. */
export function findSources(
  given: readonly string[],
  templatePaths: readonly string[],
  languages: Languages,
): FoundSources {
  const templates = templatePaths.flatMap((path) => readTemplates(path, languages));
  const seen = new Set(templates.map(({ path }) => resolve(path)));
  const sources: StudentSource[] = [];
  const skipped: SkippedFile[] = [];
  for (const name of given) {
    if (!tryStat(name)) throw new UsageError(`${name}: no such file or directory`);
    const root = tryStat(name)?.isDirectory() ? findClassFolder(name) : undefined;
    for (const path of root === undefined ? [name] : listFiles(root)) {
      if (seen.has(resolve(path))) continue;
      seen.add(resolve(path));
      const [first = '', second] = relative(root ?? dirname(path), path).split(sep);
      const problem = second === undefined ? undefined : parse(second).name.normalize().toLowerCase();
      const real = tryRealPath(path);
      try {
        if (root !== undefined && real !== undefined && !isWithin(tryRealPath(root) ?? root, real))
          throw new UsageError('a link that leads out of the folder');
        sources.push({ ...readSource(path, languages), student: join(root ?? dirname(path), first), problem });
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        skipped.push({ path, reason: error.message.replace(`${displayPath(path)}: `, '') });
      }
      if (sources.length > MAX.submissions)
        throw new UsageError(`${name}: past the limit of ${MAX.submissions} sources`);
    }
  }
  return { sources: keepCommonProblems(sources), templates, skipped };
}
