/** Builds a C or C++ program a second time, with the restart shim linked in. */
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPath } from '../base/install.js';
import { discard } from '../base/scratch.js';
import { digest } from '../cache/cache.js';
import { MANIFEST_NAME } from '../cache/manifest.js';
import { makeRunnable, saveSources } from './build.js';
import { type Compilation, compile, CompileError, type CompileLimits, SET_UP_LIMITS } from './compile.js';
import { isStatic } from './elf.js';
import { withGoldLinker } from './gold-linker.js';
import { OUTPUT_NAME, type Program } from './launch.js';
import { findPrecompiledHeader, WRAPPER_FOLDER, writeHeaderWrapper } from './precompiled-header.js';
import { isSanitized } from './sanitizers.js';
import type { Workspace } from './workspace.js';

const KIND = 'restarts';
const SHIM_SOURCES = installPath('checker', 'program', 'restart-shim');
const SHIM_OBJECT = 'shim.o';
// The stack protector's canary is in thread-local storage, which the shim rewrites.
const SHIM_FLAGS = ['-std=gnu11', '-O2', '-ffreestanding', '-fno-stack-protector', '-U_FORTIFY_SOURCE'];

export interface RestartOptions {
  readonly compileLimits: CompileLimits;
  readonly isUrgent?: boolean | undefined;
}

interface Shim {
  readonly folder: string;
  readonly linkerArguments: readonly string[];
}

/** False if the compiler refuses. Its output is then missing from the cache entry, so it is not tried again. */
async function tryToCompile(workspace: Workspace, compilation: Compilation): Promise<boolean> {
  try {
    await compile(workspace, compilation);
    return true;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    discard(join(compilation.folder, compilation.output));
    return false;
  }
}

/** Undefined if the shim does not support this toolchain. */
async function buildShim(workspace: Workspace, compilation: Compilation): Promise<Shim | undefined> {
  const compiler = compilation.command.slice(0, 1);
  const command = [...compiler, ...SHIM_FLAGS, '-c', '-x', 'c', '{source}', '-o', '{output}'];
  const sources = readdirSync(SHIM_SOURCES)
    .sort()
    .map((name) => readFileSync(join(SHIM_SOURCES, name)));
  const key = digest(command, compilation.toolchain.fingerprint, workspace.sandboxed, ...sources);
  const folder = await workspace.cache.entry(KIND, key, async (draft) => {
    cpSync(SHIM_SOURCES, draft, { recursive: true });
    const paths = { folder: draft, source: 'shim.c', output: SHIM_OBJECT };
    await tryToCompile(workspace, { ...compilation, ...paths, command, limits: SET_UP_LIMITS });
  });
  const object = join(folder, SHIM_OBJECT);
  if (!existsSync(object)) return undefined;
  const wrapped = new Set(readFileSync(object, 'latin1').match(/(?<=__wrap_)\w+/g));
  if (wrapped.size === 0) return undefined;
  return { folder, linkerArguments: [object, ...Array.from(wrapped, (name) => `--wrap=${name}`)] };
}

/** The files of a build folder, without those that the build added. */
function readSavedSources(folder: string, prefix = ''): [string, Buffer][] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry): [string, Buffer][] => {
    const name = prefix + entry.name;
    if ([OUTPUT_NAME, MANIFEST_NAME, WRAPPER_FOLDER].includes(name)) return [];
    return entry.isDirectory() ? readSavedSources(folder, `${name}/`) : [[name, readFileSync(join(folder, name))]];
  });
}

/** `ordinary` is the program's static compilation, and `draft` is an empty folder. */
async function linkWithShim(workspace: Workspace, ordinary: Compilation, shim: Shim, draft: string): Promise<void> {
  const { language, toolchain } = ordinary;
  const files = new Map(readSavedSources(ordinary.folder));
  saveSources(files, draft);
  const header = await findPrecompiledHeader(workspace, language, toolchain, files);
  const includes = [...header, ...writeHeaderWrapper(language, draft)].flatMap((path) => ['-I', path]);
  const { command } = (await withGoldLinker(workspace, ordinary)) ?? ordinary;
  // Constructors run in the order of linking, and the shim's must come before the program's.
  const withShim = command.flatMap((part) =>
    part === '{source}' ? [...shim.linkerArguments.flatMap((argument) => ['-Xlinker', argument]), part] : part,
  );
  const compilation = {
    ...ordinary,
    folder: draft,
    command: [...withShim, ...includes],
    alsoReadable: [shim.folder, ...header],
  };
  if (await tryToCompile(workspace, compilation)) makeRunnable(join(draft, OUTPUT_NAME), workspace.cache.scratch);
}

/** The same program with the shim, from the cache or newly compiled. Undefined if it can't have the shim. */
export async function buildWithRestartShim(
  workspace: Workspace,
  program: Program,
  { compileLimits, isUrgent = false }: RestartOptions,
): Promise<Program | undefined> {
  const { language, toolchain } = program;
  if (language.imports !== 'c' || language.run[0] !== '{output}' || !toolchain.compile?.includes('{source}'))
    return undefined;
  const ordinary: Compilation = {
    language,
    toolchain,
    folder: program.folder,
    source: program.units ?? program.main,
    searchPath: program.searchPath,
    output: OUTPUT_NAME,
    command: [...toolchain.compile, ...(language.static_flags ?? [])],
    alsoReadable: [],
    limits: compileLimits,
    isUrgent,
  };
  if (isSanitized(ordinary) || !isStatic(join(program.folder, OUTPUT_NAME))) return undefined;
  const shim = await buildShim(workspace, ordinary);
  if (!shim) return undefined;
  const key = digest(program.folder, shim.folder, compileLimits.compileSeconds, compileLimits.compileMemoryMib);
  const folder = await workspace.cache.entry(KIND, key, (draft) => linkWithShim(workspace, ordinary, shim, draft));
  return existsSync(join(folder, OUTPUT_NAME)) ? { ...program, folder } : undefined;
}
