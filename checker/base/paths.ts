import { realpathSync, statSync, type Stats } from 'node:fs';
import { extname, relative, sep } from 'node:path';
import { systemErrorCode, errorMessage, UsageError } from './errors.js';

/** Whether `path` is `folder` or lies below it. Both are absolute and normal. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function unlessMissing<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch (error) {
    if (systemErrorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** The path with its links resolved, if it can be reached. */
export function tryRealPath(path: string): string | undefined {
  return unlessMissing(() => realpathSync.native(path));
}

export function tryStat(path: string): Stats | undefined {
  return unlessMissing(() => statSync(path, { throwIfNoEntry: false }));
}

/** In lower case and without its dot. */
export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** A path as a message should show it: relative when it is below the working folder. */
export function displayPath(path: string): string {
  return isWithin(process.cwd(), path) ? relative(process.cwd(), path) || '.' : path;
}

/** Runs `read`, and reports a failed system call as the fault of the user's file. */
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
