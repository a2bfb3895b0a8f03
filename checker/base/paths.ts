import { realpathSync, statSync, type Stats } from 'node:fs';
import { extname, relative, sep } from 'node:path';
import { systemErrorCode, errorMessage, UsageError } from './errors.js';

/** Whether `path` is `folder` or lies below it. Both are absolute and normalized. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function ignoreSystemErrors<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (systemErrorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** The path with its links resolved, if it can be reached. */
export function tryRealPath(path: string): string | undefined {
  return ignoreSystemErrors(() => realpathSync.native(path));
}

export function tryStat(path: string): Stats | undefined {
  return ignoreSystemErrors(() => statSync(path, { throwIfNoEntry: false }));
}

/** In lower case and without its dot. */
export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** A path as a message should show it: relative when it is below the working folder. */
export function displayPath(path: string): string {
  return isWithin(process.cwd(), path) ? relative(process.cwd(), path) || '.' : path;
}

/** Runs `read`, and turns a failed system call into a `UsageError` that names the file. */
export function withFileErrors<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (systemErrorCode(error) === undefined) throw error;
    throw new UsageError(
      `${displayPath(path)}: ${/^\w+: ([^,]+)/.exec(errorMessage(error))?.[1] ?? errorMessage(error)}`,
    );
  }
}
