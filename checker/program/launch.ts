import { dirname, join } from 'node:path';
import { KIB } from '../base/limits.js';
import { DEVICES, computeGrants } from '../sandbox/grants.js';
import type { Launch, RunLimits } from '../sandbox/run.js';
import type { CrashHint } from './crash-hints.js';
import { isStatic } from './elf.js';
import { fillTemplate, type Language } from './language.js';
import type { Sources } from './sources.js';
import { toolchainGrants, LIBC_DATA, type Toolchain } from './toolchain.js';

/** What a compiler makes is called this, in the build folder. */
export const OUTPUT_NAME = '.program';

/** The JVM refuses more, and at 2 GiB Node overflows its stack at once. */
const MAX_STACK_MIB = 1024;

/** A program that is built, and lies in the cache. */
export interface Program {
  readonly language: Language;
  readonly toolchain: Toolchain;
  readonly folder: string;
  readonly main: string;
  /** The files that were compiled, where that is more than `main`. */
  readonly units?: readonly string[] | undefined;
  readonly entry: string | undefined;
  readonly searchPath?: Sources['searchPath'];
  readonly origins?: Sources['origins'];
  readonly crashHints: readonly CrashHint[];
}

/** The placeholders that size a runtime's heap and stack from the memory limit. */
export function placeholderValues(
  language: Language,
  { memoryKb }: RunLimits,
): Record<string, number | string | readonly string[]> {
  const memory = Math.floor(memoryKb / KIB);
  return {
    memory,
    heap: Math.max(memory - (language.runtime_memory ?? 0), Math.ceil(memory / 4), 8),
    stack: Math.min(memory, MAX_STACK_MIB),
    stack_kib: Math.min(memoryKb, KIB * MAX_STACK_MIB),
    flags: language.flags ?? [],
    libraries: (language.libraries ?? []).join(':'),
  };
}

/** Nothing of the caller's environment reaches a run, so its locale and its secrets don't either. */
export function createEnvironment(
  { language, toolchain, folder, searchPath = [] }: Pick<Program, 'language' | 'toolchain' | 'folder' | 'searchPath'>,
  limits: RunLimits,
): Record<string, string> {
  const libraries = [...searchPath.map((path) => join(folder, path)), ...(language.libraries ?? [])];
  const values = placeholderValues({ ...language, libraries }, limits);
  const own = Object.entries(language.environment ?? {}).map(
    ([name, value]) => [name, fillTemplate([value], values).join(' ')] as const,
  );
  return {
    PATH: [...new Set([...toolchain.programs.map(dirname), '/usr/bin', '/bin', '/usr/local/bin'])].join(':'),
    LANG: 'C.UTF-8',
    ONLINE_JUDGE: '1',
    ...Object.fromEntries(own.filter(([, value]) => value !== '')),
  };
}

/** How to start a program in its own, read-only, folder. */
export function createLaunch(program: Program, limits: RunLimits, hidden: readonly string[]): Launch {
  const { language, toolchain, folder } = program;
  const output = join(folder, OUTPUT_NAME);
  const command = fillTemplate(toolchain.run, {
    ...placeholderValues(language, limits),
    output,
    source: join(folder, program.main),
    entry: program.entry,
  });
  const isSelfContained = command[0] === output && isStatic(output);
  return {
    command,
    environment: createEnvironment(program, limits),
    folder,
    readable: [
      folder,
      ...DEVICES,
      ...(isSelfContained ? computeGrants(LIBC_DATA, hidden) : toolchainGrants(toolchain, hidden)),
    ],
    limits,
  };
}

/** With no arguments it returns the same object, so a supervisor is not sent its grants again. */
export function addArguments(launch: Launch, args: readonly string[] = []): Launch {
  return args.length > 0 ? { ...launch, command: [...launch.command, ...args] } : launch;
}
