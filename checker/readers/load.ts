import { readdirSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import { MAX } from '../base/limits.js';
import { type Entry, findSubfolder, listEntries } from '../base/listing.js';
import { displayPath, extensionOf, tryStat, withFileErrors } from '../base/paths.js';
import { suggest } from '../base/suggest.js';
import { YamlFile } from '../base/yaml-file.js';
import { isPackage, type Problem } from '../problem/problem.js';
import { detectProblem, holdsProblem, isDescribed, SPEC_NAME } from './common/detect.js';
import { isTypeScript } from './common/typescript.js';
import { requireContained } from './common/containment.js';
import { findContestFiles } from './lemon/detect.js';
import { readPlainFolder } from './plain-folder.js';
import { type Reader, READERS } from './readers.js';

export const ARCHIVE_EXTENSIONS = ['zip', 'kpp'];
const CPH_EXTENSION = 'prob';

export interface LoadOptions {
  /** The submission to be judged, which picks one of several cph files. */
  readonly submission?: string | undefined;
  /** The checker that will replace the problem's. A plain folder may then hold one that Grundy could not use. */
  readonly check?: string | undefined;
}

/** The ids of the problems that come with Grundy. */
export function listCatalogue(): string[] {
  return listEntries(installPath('problems'))
    .filter(({ isFolder }) => isFolder)
    .map(({ name }) => name)
    .sort();
}

export function bundledFolder(id: string): string {
  return installPath('problems', id);
}

/** The folder's problem.yaml, if it has one. */
export function findSpec(folder: string, entries: readonly Entry[] = listEntries(folder)): YamlFile | undefined {
  const [spec, other] = entries.filter(({ name }) => SPEC_NAME.test(name));
  if (spec && other)
    throw new UsageError(`${displayPath(folder)}: it has both ${spec.name} and ${other.name}; keep one`);
  return spec && new YamlFile(spec.path);
}

/** A local folder called nim hides the bundled nim only if it holds a problem. */
function findFolder(name: string): string {
  const status = name === '' ? undefined : tryStat(name);
  const id = listCatalogue().find((known) => known === name.toLowerCase());
  if (status?.isDirectory() && (!id || holdsProblem(name))) return resolve(name);
  if (id) return bundledFolder(id);
  if (status)
    throw new UsageError(
      `${name} is a file, and a problem is a folder, a .zip, .kpp or .prob, or a bundled id. The problem comes first.`,
    );
  if (name.includes('/')) throw new UsageError(`${name}: no such folder`);
  throw new UsageError(`no problem or folder is called "${name}". ${suggest(name, listCatalogue())}`);
}

/** cph hides its files, in .cph/ or in a folder of the user's choice. */
function listCphFiles(folder: string): string[] {
  return [folder, join(folder, '.cph')]
    .filter((path) => tryStat(path)?.isDirectory())
    .flatMap((path) => withFileErrors(path, () => readdirSync(path)).map((name) => join(path, name)))
    .filter((path) => extensionOf(path) === CPH_EXTENSION)
    .sort();
}

async function readCph(name: string, paths: readonly string[], { submission, check }: LoadOptions): Promise<Problem> {
  const { chooseCphFile, readCphFile } = await import('./cph.js');
  return readCphFile(chooseCphFile(name, paths, submission), check !== undefined);
}

async function readLemon(name: string): Promise<Problem | undefined> {
  return findContestFiles(name).length > 0 ? (await import('./lemon/find-tasks.js')).readLemonProblem(name) : undefined;
}

async function readFolder(top: string, options: LoadOptions): Promise<Problem> {
  const lemon = await readLemon(top);
  if (lemon) return lemon;
  const detected = detectProblem(top);
  if ('plain' in detected) {
    const { matches, unmatched } = detected.plain.matching;
    const cphFiles = matches.length + unmatched.length === 0 ? listCphFiles(top) : [];
    if (cphFiles.length > 0) return readCph(top, cphFiles, options);
    return readPlainFolder(top, detected.plain, options.check !== undefined);
  }
  const { path, entries } = detected.described;
  const folder = { path, entries, spec: findSpec(path, entries) };
  return (READERS.find(({ detect }) => detect(folder)) as Reader).read(folder);
}

/** An archive may have folders around the problem. */
function findProblemFolder(folder: string, depth = 0): string {
  const entries = listEntries(folder);
  const [only, other] = entries;
  return only?.isFolder &&
    !other &&
    !isDescribed(folder, entries) &&
    !tryStat(`${folder}/.timelimit`) &&
    depth < MAX.folderDepth
    ? findProblemFolder(only.path, depth + 1)
    : folder;
}

async function readArchive(archive: string, options: LoadOptions): Promise<Problem> {
  const top = await (await import('./archive.js')).unpackArchive(archive);
  try {
    requireContained(top);
    const problem = await readFolder(findProblemFolder(top), options);
    const { folder } = problem;
    const code = isPackage(problem)
      ? []
      : [...listEntries(folder), ...listEntries(findSubfolder(folder, 'generators'))];
    const module = code.find(({ name }) => isTypeScript(name));
    if (module) {
      throw new UsageError(
        `${module.path}: TypeScript in an archive is not supported, since it would run outside the sandbox. If you trust it, unpack the archive and give the folder.`,
      );
    }
    return { ...problem, id: parse(archive).name, origin: { ...problem.origin, isTrusted: false } };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(error.message.replaceAll(top, () => archive).replaceAll(displayPath(top), () => archive));
  }
}

/** `loadProblem`, for a command that knows what it will judge. */
export async function loadProblemFor(name: string, options: LoadOptions): Promise<Problem> {
  const extension = tryStat(name)?.isFile() ? extensionOf(name) : '';
  if (ARCHIVE_EXTENSIONS.includes(extension)) return readArchive(name, options);
  if (extension === CPH_EXTENSION) return readCph(name, [name], options);
  const lemon = extension === '' ? undefined : await readLemon(name);
  return lemon ?? readFolder(findFolder(name), options);
}

/**
 * Reads a bundled problem by its id, a problem folder, a package as a folder or an archive, or a folder
 * of tests, or cph's file. It runs none of the problem's code. Rejects with a `UsageError` that names the file at fault.
 */
export function loadProblem(name: string): Promise<Problem> {
  return loadProblemFor(name, {});
}
