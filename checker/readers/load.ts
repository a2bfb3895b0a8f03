import { parse, resolve } from 'node:path';
import { MAX } from '../base/limits.js';
import { UsageError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import { extensionOf, displayPath, tryStat } from '../base/paths.js';
import { suggest } from '../base/suggest.js';
import { YamlFile } from '../base/yaml-file.js';
import { requireContained } from './containment.js';
import { detectProblem, holdsProblem, isDescribed, POLYGON_NAME, SPEC_NAME } from './common/detect.js';
import { listEntries, type Entry, findSubfolder } from '../base/listing.js';
import { isTypeScript, readGrundyFolder } from './grundy/folder.js';
import { readPlainFolder } from './plain-folder.js';
import type { Problem } from '../problem/problem.js';
import { versionOf } from './grundy/spec.js';

const OWN_MODULE = /^(?:input|reference|check|interact)\.ts$/i;
export const ARCHIVE_EXTENSIONS = ['zip', 'kpp'];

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

/** A folder called nim that only holds somebody's solutions does not hide the bundled nim. */
function folderOf(name: string): string {
  const status = name === '' ? undefined : tryStat(name);
  const id = listCatalogue().find((known) => known === name.toLowerCase());
  if (status?.isDirectory() && (!id || holdsProblem(name))) return resolve(name);
  if (id) return bundledFolder(id);
  if (status)
    throw new UsageError(
      `${name} is a file, and a problem is a folder, a .zip or .kpp, or a bundled id. The problem comes first.`,
    );
  if (name.includes('/')) throw new UsageError(`${name}: no such folder`);
  throw new UsageError(`no problem or folder is called "${name}". ${suggest(name, listCatalogue())}`);
}

/** The readers of packages are loaded only for a package, so that other problems start no slower. */
async function readFolder(top: string): Promise<Problem> {
  const detected = detectProblem(top);
  if ('plain' in detected) return readPlainFolder(top, detected.plain);
  const { path: folder, entries } = detected.described;
  const named = (pattern: RegExp): string | undefined => entries.find(({ name }) => pattern.test(name))?.path;
  const [file, descriptor] = [findSpec(folder, entries), named(POLYGON_NAME)];
  // Read as a package, a folder that only lacks its mark would be judged without its TypeScript.
  if (file && (versionOf(file) !== undefined || named(OWN_MODULE))) return readGrundyFolder(folder, file);
  requireContained(folder);
  if (descriptor && !file) return (await import('./polygon/package.js')).readPolygonPackage(folder, descriptor);
  return (await import('./icpc/package.js')).readIcpcPackage(folder, file);
}

/** An archive may have folders around the problem. */
function problemIn(folder: string, depth = 0): string {
  const entries = listEntries(folder);
  const [only, other] = entries;
  return only?.isFolder &&
    !other &&
    !isDescribed(folder, entries) &&
    !tryStat(`${folder}/.timelimit`) &&
    depth < MAX.folderDepth
    ? problemIn(only.path, depth + 1)
    : folder;
}

async function readArchive(archive: string): Promise<Problem> {
  const top = await (await import('./archive.js')).unpackArchive(archive);
  try {
    requireContained(top);
    const problem = await readFolder(problemIn(top));
    const { folder } = problem;
    const code = problem.isForeign ? [] : [...listEntries(folder), ...listEntries(findSubfolder(folder, 'generators'))];
    const module = code.find(({ name }) => isTypeScript(name));
    if (module) {
      throw new UsageError(
        `${module.path}: TypeScript in an archive is not supported, since it would run outside the sandbox. If you trust it, unpack the archive and give the folder.`,
      );
    }
    return { ...problem, id: parse(archive).name, isForeign: true };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(error.message.replaceAll(top, () => archive).replaceAll(displayPath(top), () => archive));
  }
}

/**
 * Reads a bundled problem by its id, a problem folder, a package as a folder or an archive, or a folder
 * of tests. It runs none of the problem's code. Rejects with a `UsageError` that names the file at fault.
 */
export async function loadProblem(name: string): Promise<Problem> {
  if (ARCHIVE_EXTENSIONS.includes(extensionOf(name)) && tryStat(name)?.isFile()) return readArchive(name);
  return readFolder(folderOf(name));
}
