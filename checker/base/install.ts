import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const ownFolder = dirname(fileURLToPath(import.meta.url));

/** The package's root. This code runs from a bundle in dist/, or from checker/base/ in the tests. */
export const installFolder = resolve(ownFolder, basename(ownFolder) === 'dist' ? '..' : '../..');

export function installPath(...parts: string[]): string {
  return join(installFolder, ...parts);
}
