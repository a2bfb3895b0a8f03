import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { KIB, MIB } from '../base/limits.js';
import { readHead } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { describeEnd, exitedCleanly, mayBeKilledFromOutside } from '../sandbox/describe.js';
import { DEVICES } from '../sandbox/grants.js';
import type { RunLimits } from '../sandbox/run.js';
import { discard } from '../base/scratch.js';
import type { Workspace } from './workspace.js';
import { COMPILER_DISK_BYTES, measureDisk } from '../cache/disk.js';
import { fillTemplate, type Language } from './language.js';
import { createEnvironment, placeholderValues } from './launch.js';
import { toolchainGrants, type Toolchain } from './toolchain.js';

const MESSAGE_BYTES = 16 * KIB;
/** The supervisor keeps only the two ends of a long stderr. */
const STDERR_TO_STDOUT = ['/bin/sh', '-c', 'exec "$@" 2>&1', 'sh'];
/** What compilers add to their diagnostics that is not about the program. */
const NOISE = [
  // An older GCC, for each of Grundy's flags that is meant for a newer one.
  /^(?:At top level:\n)?cc1: \w+: unrecognized command.line option .-Wno-.*\n?/gm,
  // Java 24 and later, about Kotlin's compiler.
  /^WARNING: .*Unsafe.*\n?/gm,
  /^Error: \S+\/ppc\w+ returned an error exitcode\n?/gm,
];
/** How the drivers of GCC, Clang, Rust and Go report that their child was ended by SIGTERM, SIGKILL, SIGINT or SIGHUP. */
const CHILD_KILLED = [
  /^[\w+.-]+: (?:fatal|internal compiler) error: (?:Terminated|Killed|Interrupt|Hangup)\b/m,
  /^collect2: fatal error: \S+ terminated with signal (?:15|9|2|1) /m,
  /^[\w+.-]+: error: unable to execute command: (?:Terminated|Killed|Interrupt|Hangup)\b/m,
  /^error: linking with \S+ failed: signal: (?:15|9|2|1) /m,
  /^\S.{0,500}\/(?:compile|link): signal: (?:terminated|killed|interrupt|hangup)$/m,
];
/** The limit is on CPU time, so that a busy machine gives no CE. */
const WALL_FACTOR = 5;
const WALL_MARGIN_MS = 30_000;

/** The compiler refused the program, or passed a limit on it. The message is the compiler's. */
export class CompileError extends Error {
  override readonly name = 'CompileError';
}

export interface CompileLimits {
  readonly compileSeconds: number;
  readonly compileMemoryMib: number;
  /** A compile error has all the diagnostics, and not only the first and the last. */
  readonly keepsAllDiagnostics?: boolean;
}

/** For what Grundy compiles once for a toolchain, and does not charge to a submission. */
export const SET_UP_LIMITS: CompileLimits = { compileSeconds: 300, compileMemoryMib: 2048 };

export interface Compilation {
  readonly language: Language;
  readonly toolchain: Toolchain;
  readonly command: readonly string[];
  /** It holds the sources, and the paths in `source` and `output` are relative to it. */
  readonly folder: string;
  readonly source: string | readonly string[];
  readonly output: string;
  readonly searchPath?: readonly string[] | undefined;
  readonly alsoReadable: readonly string[];
  readonly limits: CompileLimits;
  /** The compiler's home starts as a copy of this folder, so no build can change it for the next. */
  readonly homeFrom?: string | undefined;
  readonly keepHome?: boolean;
  /** Other builds are waiting for this one. */
  readonly isUrgent?: boolean;
}

export function compilerHomeIn(folder: string): string {
  return join(folder, '.temporary');
}

/** Runs a compiler in the sandbox, where it can write only in the compilation's folder. */
export async function compile(workspace: Workspace, compilation: Compilation): Promise<void> {
  const { language, toolchain, folder, source, output, isUrgent } = compilation;
  const cpuMs = Math.ceil(1000 * compilation.limits.compileSeconds);
  const wallMs = WALL_FACTOR * cpuMs + WALL_MARGIN_MS;
  const memoryKb = Math.ceil(KIB * compilation.limits.compileMemoryMib);
  const limits: RunLimits = { cpuMs, wallMs, memoryKb, threads: 512, diskBytes: COMPILER_DISK_BYTES };
  const home = compilerHomeIn(folder);
  mkdirSync(home);
  if (compilation.homeFrom) cpSync(compilation.homeFrom, home, { recursive: true });
  const { keepsAllDiagnostics } = compilation.limits;
  const command = fillTemplate(compilation.command, { ...placeholderValues(language, limits), source, output });
  const launch = {
    command: keepsAllDiagnostics ? [...STDERR_TO_STDOUT, ...command] : command,
    environment: { HOME: home, TMPDIR: home, ...createEnvironment({ ...compilation, folder: '.' }, limits) },
    folder,
    readable: [...DEVICES, ...compilation.alsoReadable, ...toolchainGrants(toolchain, workspace.hidden)],
    limits,
  };
  const outputBytes = 8 * MIB;
  const run = await workspace.createQueue('tool', { isUrgent }).run({ launch, input: Buffer.alloc(0), outputBytes });
  // A compiler that can't write its temporary files may not say why.
  const isDiskFull = !exitedCleanly(run) && measureDisk(folder).freeBytes < MIB;
  if (!compilation.keepHome) discard(home);
  if (isDiskFull) throw new JudgeError('No space left on device');
  if (exitedCleanly(run)) return;
  const head = readHead(run.output, keepsAllDiagnostics ? outputBytes : MESSAGE_BYTES);
  const printed = (head.toString() + run.stderr.toString()).replaceAll(`${folder}/`, '');
  const diagnostics = NOISE.reduce((text, noise) => text.replaceAll(noise, ''), printed).trim();
  const ending = `The compiler ${describeEnd(run, limits, outputBytes)}.`;
  if (run.stop === 'wall') throw new JudgeError(`${ending} It was idle, or the machine is too busy.`);
  if (mayBeKilledFromOutside(run) || (!run.stop && CHILD_KILLED.some((pattern) => pattern.test(diagnostics))))
    throw new JudgeError(
      `The compiler was killed from outside the judge, or the machine is out of memory.\n${diagnostics}`.trim(),
    );
  throw new CompileError(
    run.stop || run.signal || diagnostics === '' ? `${ending}\n${diagnostics}`.trim() : diagnostics,
  );
}
