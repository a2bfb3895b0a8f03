/** GNU gold links a static C++ program in half the time of the default linker. It is used where it is seen to work. */
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentToString, EMPTY } from '../base/content.js';
import { findProgram } from '../base/find-program.js';
import { KIB } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import { digest } from '../cache/cache.js';
import { exitedCleanly } from '../sandbox/describe.js';
import { type Compilation, compile, CompileError, SET_UP_LIMITS } from './compile.js';
import { createLaunch } from './launch.js';
import type { Workspace } from './workspace.js';

const WORKS = 'works';
const PROBE_NAME = 'probe.cpp';
const PROBE_LIMITS = { cpuMs: 10_000, wallMs: 60_000, memoryKb: 256 * KIB, threads: 64, diskBytes: 0 };

/** Uses what a linker can get wrong in a static program: constructors, unwinding, thread-local storage and ifuncs. */
const PROBE = `
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
int length = strlen(program_invocation_name);
thread_local int letter = 'k';
void *work(void *) { letter = 0; try { throw 'o'; } catch (char thrown) { putchar(thrown); } return 0; }
int main() {
  pthread_t thread;
  if (length == 0 || pthread_create(&thread, 0, work, 0) || pthread_join(thread, 0)) return 1;
  putchar(letter);
}
`;

async function passesProbe(workspace: Workspace, compilation: Compilation): Promise<boolean> {
  const folder = workspace.cache.scratch.folder('probe');
  try {
    writeFileSync(join(folder, PROBE_NAME), PROBE);
    await compile(workspace, { ...compilation, folder, source: PROBE_NAME, limits: SET_UP_LIMITS, isUrgent: true });
    chmodSync(join(folder, compilation.output), 0o700);
    const program = { ...compilation, folder, main: PROBE_NAME, entry: undefined, crashHints: [] };
    const launch = createLaunch(program, PROBE_LIMITS, workspace.hidden);
    const run = await workspace.createQueue('tool', { isUrgent: true }).run({ launch, input: EMPTY, outputBytes: KIB });
    return exitedCleanly(run) && contentToString(run.output) === 'ok';
  } catch (error) {
    if (error instanceof CompileError) return false;
    throw error;
  } finally {
    discard(folder);
  }
}

/** The same static compilation with gold as its linker. Undefined if that is missing or broken, or the user chose another. */
export async function withGoldLinker(workspace: Workspace, compilation: Compilation): Promise<Compilation | undefined> {
  const { language, toolchain, command } = compilation;
  const isDefault = ![...command, ...(language.flags ?? [])].some((arg) => /^-fuse-ld|^-Wl,(?!-u,)/.test(arg));
  const gold = language.id === 'cpp' && isDefault && process.arch === 'x64' ? findProgram('ld.gold') : undefined;
  if (gold === undefined) return undefined;
  const withGold = { ...compilation, command: [...command, '-fuse-ld=gold'] };
  const key = digest(language, toolchain.fingerprint, tryStat(gold)?.mtimeMs, workspace.sandboxed);
  const folder = await workspace.cache.entry('linkers', key, async (draft) => {
    if (await passesProbe(workspace, withGold)) writeFileSync(join(draft, WORKS), '');
  });
  return existsSync(join(folder, WORKS)) ? withGold : undefined;
}
