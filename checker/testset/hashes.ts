/** Checks a test's files against the hashes that its problem publishes. */
import { basename } from 'node:path';
import { JudgeError } from '../base/errors.js';
import { displayPath, tryStat } from '../base/paths.js';
import { readTestFile } from '../base/test-file.js';
import { type Cache, digestContent } from '../cache/cache.js';
import { digestFile } from '../cache/file-digest.js';
import type { HashedFile } from '../problem/tests.js';

/** A checkout on Windows may have CRLF, which is removed before any program reads the test. */
function hasHash(cache: Cache, path: string, sha256: string): boolean {
  if (digestFile(cache, path) === sha256) return true;
  const content = readTestFile(path, cache.scratch);
  const isSame = digestContent(content) === sha256;
  cache.scratch.release(content);
  return isSame;
}

/** The copy that the problem's own tools made, if it is there and up to date. */
export function findValidCopy(cache: Cache, file: HashedFile | undefined): string | undefined {
  return file && tryStat(file.copy)?.isFile() && digestFile(cache, file.copy) === file.sha256 ? file.copy : undefined;
}

/** `source` is the file or the program that `path` came from. */
export function requireHash(cache: Cache, path: string, file: HashedFile | undefined, source: string): void {
  if (!file || hasHash(cache, path, file.sha256)) return;
  throw new JudgeError(
    `${displayPath(file.listedIn)}: the hash of ${basename(file.copy)} differs from that of what ${displayPath(source)} gives. The problem was changed, or it does not work the same on this machine.`,
  );
}
