/** Measures the free space on the cache's disk, and recognizes failures caused by a full disk. */
import { statfsSync } from 'node:fs';
import { MIB } from '../base/limits.js';
import { systemErrorCode, JudgeError, errorMessage } from '../base/errors.js';

/** How much a compiler may write. With more than this free, it can't have filled the disk. */
export const COMPILER_DISK_BYTES = 1024 * MIB;

const MIN_FREE_INODES = 64;
/** A linker that memory-maps its output gets SIGBUS when the disk is full. */
const NO_SPACE = /no space left on device|bus error/i;
const OVER_QUOTA = /quota exceeded/i;
/** The lines in which a compiler quotes the source. */
const QUOTED_SOURCE = /^ *\d+ \|.*|#(?:error|warning).*/gm;

export class DiskFullError extends JudgeError {
  constructor(cachePath: string) {
    super(
      `The disk that holds the cache, ${cachePath}, is full. Free some space there, or set GRUNDY_CACHE to a folder on another disk.`,
    );
  }
}

export function measureDisk(path: string): { readonly totalBytes: number; readonly freeBytes: number } {
  const { blocks, bavail, bsize, files, ffree } = statfsSync(path);
  // Some network and memory file systems report no size.
  if (blocks === 0) return { totalBytes: Infinity, freeBytes: Infinity };
  return { totalBytes: blocks * bsize, freeBytes: files > 0 && ffree < MIN_FREE_INODES ? 0 : bavail * bsize };
}

export function isNoSpaceError(error: unknown): boolean {
  return systemErrorCode(error) === 'ENOSPC' || systemErrorCode(error) === 'EDQUOT';
}

/**
 * Whether a full disk explains a failure. A linker removes its output when it fails, so the disk may have room again,
 * and a source can make a compiler say anything. So the message and the disk must agree.
 */
export function isCausedByFullDisk(error: unknown, cachePath: string): boolean {
  if (isNoSpaceError(error)) return true;
  const message = errorMessage(error).replaceAll(QUOTED_SOURCE, '');
  const { freeBytes } = measureDisk(cachePath);
  return freeBytes < MIB || (freeBytes < COMPILER_DISK_BYTES && NO_SPACE.test(message)) || OVER_QUOTA.test(message);
}
