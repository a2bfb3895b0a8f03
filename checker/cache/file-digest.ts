import { statSync } from 'node:fs';
import { KIB } from '../base/limits.js';
import { withFileErrors } from '../base/paths.js';
import { type Cache, digest, digestContent } from './cache.js';

const KIND = 'digests';
/** Hashing a smaller file costs no more than looking its hash up. */
const MIN_REMEMBERED_BYTES = 256 * KIB;
/** File times are coarse, so a file that was written this recently could change again and keep them. */
const SETTLING_MS = 2000;

/** The SHA-256 of a file. That of a large one is remembered until the file is written or replaced. */
export function digestFile(cache: Cache, path: string): string {
  const { dev, ino, size, mtimeMs, ctimeMs } = withFileErrors(path, () => statSync(path));
  const compute = (): string => withFileErrors(path, () => digestContent({ path, length: size }));
  if (size < MIN_REMEMBERED_BYTES || Date.now() - ctimeMs < SETTLING_MS) return compute();
  const key = digest(dev, ino, size, mtimeMs, ctimeMs);
  const known = cache.recall(KIND, key);
  if (typeof known === 'string') return known;
  const hash = compute();
  cache.remember(KIND, key, hash);
  return hash;
}
