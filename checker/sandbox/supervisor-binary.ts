import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import { type Cache, digest } from '../cache/cache.js';
import { findProgram } from '../base/find-program.js';

const SOURCES = installPath('checker', 'sandbox', 'supervisor');
const FORKER = 'forker.c';

// Warnings are errors in `npm run lint`, not here, where a newer compiler's would stop a user.
const FLAGS = ['-std=gnu11', '-O1', '-Wall', '-Wextra', '-pthread'];

/** The file's path, after building it into the cache if it is not there, with the first of the flags that work. */
async function built(
  cache: Cache,
  name: string,
  isPart: (source: string) => boolean,
  ...linkings: string[][]
): Promise<string> {
  const names = readdirSync(SOURCES).sort();
  const key = digest(process.platform, process.arch, FLAGS, ...names.map((file) => readFileSync(join(SOURCES, file))));
  const folder = await cache.entry(name, key, async (draft) => {
    const compiler = findProgram('cc') ?? findProgram('gcc') ?? findProgram('clang');
    if (!compiler) throw new JudgeError('Grundy needs a C compiler to build its supervisor. Install gcc or clang.');
    const build = [...FLAGS, ...names.filter(isPart).map((file) => join(SOURCES, file)), '-o', join(draft, name)];
    let complaint = '';
    for (const linking of linkings) {
      const { failed, stderr } = await execa(compiler, [...build, ...linking], { reject: false });
      if (!failed) return;
      complaint = stderr;
    }
    throw new JudgeError(`${compiler} could not build the ${name}:\n${complaint}`);
  });
  return join(folder, name);
}

export function buildSupervisor(cache: Cache): Promise<string> {
  // A static supervisor is smaller, and its size is the least memory that a run can report.
  return built(cache, 'supervisor', (source) => source.endsWith('.c') && source !== FORKER, ['-static'], []);
}

export function buildForkServerLibrary(cache: Cache): Promise<string> {
  const linking = ['-shared', '-fPIC', '-fvisibility=hidden'];
  return built(cache, 'forker', (source) => source === FORKER || source === 'seccomp.c', linking);
}
