/** Compiles the supervisor and the fork server's library from their C sources on first use, into the cache. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import { type Cache, digest } from '../cache/cache.js';
import { findProgram } from '../base/find-program.js';

const SOURCES = installPath('checker', 'sandbox', 'supervisor');
const FORK_SERVER_SOURCE = 'fork-server.c';

// Warnings are errors in `npm run lint`, not here, where a newer compiler's would stop a user.
const FLAGS = ['-std=gnu11', '-O1', '-Wall', '-Wextra', '-pthread'];

/** The binary's path, after building it if it is not cached. Each set of link flags is tried until one works. */
async function buildCached(
  cache: Cache,
  name: string,
  includesSource: (source: string) => boolean,
  ...linkFlagSets: string[][]
): Promise<string> {
  const names = readdirSync(SOURCES).sort();
  const key = digest(process.platform, process.arch, FLAGS, ...names.map((file) => readFileSync(join(SOURCES, file))));
  const folder = await cache.entry(name, key, async (draft) => {
    const compiler = findProgram('cc') ?? findProgram('gcc') ?? findProgram('clang');
    if (!compiler) throw new JudgeError('Grundy needs a C compiler to build its supervisor. Install gcc or clang.');
    const args = [
      ...FLAGS,
      ...names.filter(includesSource).map((file) => join(SOURCES, file)),
      '-o',
      join(draft, name),
    ];
    let diagnostics = '';
    for (const linkFlags of linkFlagSets) {
      const { failed, stderr } = await execa(compiler, [...args, ...linkFlags], { reject: false });
      if (!failed) return;
      diagnostics = stderr;
    }
    throw new JudgeError(`${compiler} could not build the ${name}:\n${diagnostics}`);
  });
  return join(folder, name);
}

export function buildSupervisor(cache: Cache): Promise<string> {
  // A static supervisor is smaller, and its memory is a lower bound on what a run reports.
  return buildCached(
    cache,
    'supervisor',
    (source) => source.endsWith('.c') && source !== FORK_SERVER_SOURCE,
    ['-static'],
    [],
  );
}

export function buildForkServerLibrary(cache: Cache): Promise<string> {
  const linkFlags = ['-shared', '-fPIC', '-fvisibility=hidden'];
  return buildCached(cache, 'forker', (source) => source === FORK_SERVER_SOURCE || source === 'seccomp.c', linkFlags);
}
