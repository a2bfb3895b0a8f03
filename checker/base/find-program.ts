import { basename, delimiter, isAbsolute, join } from 'node:path';
import { tryRealPath, tryStat } from './paths.js';

// These wrap a compiler, and need a cache and a daemon that the sandbox does not provide.
const COMPILER_CACHES = new Set(['ccache', 'sccache', 'distcc']);

function isProgram(path: string): boolean {
  const status = tryStat(path);
  return (
    status?.isFile() === true && (status.mode & 0o111) !== 0 && !COMPILER_CACHES.has(basename(tryRealPath(path) ?? ''))
  );
}

/** Where `name` is on PATH. */
export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))).find(isProgram);
}
