import { resolve } from 'node:path';
import { UsageError } from '../errors.js';
import { installed } from '../install.js';
import { statusOf } from '../paths.js';
import { suggest } from '../suggest.js';
import { YamlFile } from '../yaml-file.js';
import { entriesOf } from './listing.js';
import { readOwnFolder } from './own-folder.js';
import { readPlainFolder } from './plain-folder.js';
import type { Problem } from './problem.js';

const SPEC_NAME = /^problem\.ya?ml$/i;

/** The ids of the problems that come with Grundy. */
export function catalogue(): string[] {
  return entriesOf(installed('problems'))
    .filter(({ isFolder }) => isFolder)
    .map(({ name }) => name)
    .sort();
}

export function bundledFolder(id: string): string {
  return installed('problems', id);
}

function holdsProblem(folder: string): boolean {
  return entriesOf(folder).some(({ name }) => SPEC_NAME.test(name) || /\.in$/i.test(name));
}

/** A folder called nim that only holds somebody's solutions does not hide the bundled nim. */
function folderOf(name: string): string {
  const status = name === '' ? undefined : statusOf(name);
  const id = catalogue().find((known) => known === name.toLowerCase());
  if (status?.isDirectory() && (!id || holdsProblem(name))) return resolve(name);
  if (id) return bundledFolder(id);
  if (status)
    throw new UsageError(`${name} is a file, and a problem is a folder or a bundled id. The problem comes first.`);
  if (name.includes('/')) throw new UsageError(`${name}: no such folder`);
  throw new UsageError(`no problem or folder is called "${name}". ${suggest(name, catalogue())}`);
}

function readFolder(folder: string): Problem {
  const spec = entriesOf(folder).find(({ name }) => SPEC_NAME.test(name));
  return spec ? readOwnFolder(folder, new YamlFile(spec.path)) : readPlainFolder(folder);
}

/**
 * Reads a bundled problem by its id, a problem folder, or a folder of tests. It runs none of the
 * problem's code. Rejects with a `UsageError` that names the file at fault.
 */
export function loadProblem(name: string): Promise<Problem> {
  return Promise.resolve(name).then(folderOf).then(readFolder);
}
