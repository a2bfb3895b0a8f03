import { dirname, join } from 'node:path';
import { KIB } from '../bounds.js';
import { DEVICES, grantsFor } from '../sandbox/grants.js';
import type { Launch, RunLimits } from '../sandbox/run.js';
import type { CrashHint } from './crash-hints.js';
import { isStatic } from './elf.js';
import { fillIn, type Language } from './language.js';
import { grantsOf, LIBC_DATA, type Toolchain } from './toolchain.js';

/** What a compiler makes is called this, in the build folder. */
export const OUTPUT_NAME = '.program';

/** The JVM refuses more, and at 2 GiB Node overflows its stack at once. */
const LARGEST_STACK_MIB = 1024;

/** A program that is built, and lies in the cache. */
export interface Program {
  readonly language: Language;
  readonly toolchain: Toolchain;
  readonly folder: string;
  readonly main: string;
  readonly entry: string | undefined;
  readonly crashHints: readonly CrashHint[];
}

/** The placeholders that size a runtime's heap and stack from the memory limit. */
export function valuesFor(
  language: Language,
  { memoryKb }: RunLimits,
): Record<string, number | string | readonly string[]> {
  const memory = Math.floor(memoryKb / KIB);
  return {
    memory,
    heap: Math.max(memory - (language.runtime_memory ?? 0), Math.ceil(memory / 4), 8),
    stack: Math.min(memory, LARGEST_STACK_MIB),
    stack_kib: Math.min(memoryKb, KIB * LARGEST_STACK_MIB),
    flags: language.flags ?? [],
    libraries: (language.libraries ?? []).join(':'),
  };
}

/** Nothing of the caller's environment reaches a run, so its locale and its secrets don't either. */
export function environmentFor(
  { language, toolchain }: Pick<Program, 'language' | 'toolchain'>,
  limits: RunLimits,
): Record<string, string> {
  const values = valuesFor(language, limits);
  const own = Object.entries(language.environment ?? {}).map(
    ([name, value]) => [name, fillIn([value], values).join(' ')] as const,
  );
  return {
    PATH: [...new Set([...toolchain.programs.map(dirname), '/usr/bin', '/bin', '/usr/local/bin'])].join(':'),
    LANG: 'C.UTF-8',
    ONLINE_JUDGE: '1',
    ...Object.fromEntries(own.filter(([, value]) => value !== '')),
  };
}

/** How to start a program in its own, read-only, folder. */
export function launchOf(program: Program, limits: RunLimits, hidden: readonly string[]): Launch {
  const { language, toolchain, folder } = program;
  const output = join(folder, OUTPUT_NAME);
  const command = fillIn(toolchain.run, {
    ...valuesFor(language, limits),
    output,
    source: join(folder, program.main),
    entry: program.entry,
  });
  const isSelfContained = command[0] === output && isStatic(output);
  return {
    command,
    environment: environmentFor(program, limits),
    folder,
    readable: [folder, ...DEVICES, ...(isSelfContained ? grantsFor(LIBC_DATA, hidden) : grantsOf(toolchain, hidden))],
    limits,
  };
}
