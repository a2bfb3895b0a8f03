import { readFileSync } from 'node:fs';
import manifest from '../../package.json' with { type: 'json' };
import { installPath } from '../base/install.js';
import { digest } from '../cache/cache.js';
import { digestFile } from '../cache/file-digest.js';
import type { Workspace } from '../program/workspace.js';

/** A hash of the judge itself. It covers the built code, since two checkouts may have the same version. */
export function computeGrundyKey({ cache, sandboxed }: Workspace): string {
  return digest(
    manifest.version,
    readFileSync(installPath('dist', 'library-id')),
    digestFile(cache, installPath('dist', 'command.cjs')),
    sandboxed,
  );
}
