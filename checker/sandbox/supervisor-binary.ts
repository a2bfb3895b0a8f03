import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../errors.js';
import { installed } from '../install.js';
import { type Cache, digest } from '../program/cache.js';
import { findProgram } from '../program/find-program.js';

const SOURCES = installed('checker', 'sandbox', 'supervisor');

// Warnings are errors in `npm run lint`, not here, where a newer compiler's would stop a user.
const FLAGS = ['-std=gnu11', '-O1', '-Wall', '-Wextra'];

/** The supervisor's path, after building it into the cache if it is not there. */
export async function supervisorBinary(cache: Cache): Promise<string> {
  const files = readdirSync(SOURCES)
    .sort()
    .map((name) => join(SOURCES, name));
  const key = digest(process.platform, process.arch, FLAGS, ...files.map((file) => readFileSync(file)));
  const folder = await cache.entry('supervisor', key, async (draft) => {
    const compiler = findProgram('cc') ?? findProgram('gcc') ?? findProgram('clang');
    if (!compiler) throw new JudgeError('Grundy needs a C compiler to build its supervisor. Install gcc or clang.');
    const build = [...FLAGS, ...files.filter((file) => file.endsWith('.c')), '-o', join(draft, 'supervisor')];
    // A static supervisor is smaller, and its size is the least memory that a run can report.
    let result = await execa(compiler, [...build, '-static'], { reject: false });
    if (result.failed) result = await execa(compiler, build, { reject: false });
    if (result.failed) throw new JudgeError(`${compiler} could not build the supervisor:\n${result.stderr}`);
  });
  return join(folder, 'supervisor');
}
