import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The package's folder. This file and the bundles in dist/ both lie one level below it. */
export const installFolder = resolve(fileURLToPath(new URL('..', import.meta.url)));

export function installed(...parts: string[]): string {
  return join(installFolder, ...parts);
}
