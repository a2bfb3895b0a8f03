import { chmodSync, copyFileSync, lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { reading } from '../paths.js';
import type { Scratch } from '../scratch.js';
import type { Workspace } from '../workspace.js';
import { type Additions, assemble } from './assemble.js';
import { digest } from './cache.js';
import { type Compilation, compile, CompileError, type CompileLimits } from './compile.js';
import { EXECUTABLE } from './language.js';
import { OUTPUT_NAME, type Program } from './launch.js';
import { precompiledHeader } from './precompiled-header.js';
import { isSanitized, withSanitizerSupport } from './sanitizers.js';
import type { SourceFile } from './source-file.js';
import type { ImportRules, Sources } from './sources.js';
import { toolchainOf } from './toolchain.js';
import { warmHome } from './warm-up.js';

const STATIC_LINK_FAILED =
  /cannot find -l|unable to find library|library .*not found|static link of dynamic object|relocation truncated/;

export interface BuildOptions extends ImportRules, Additions {
  readonly limits: CompileLimits;
  /** Called only if the program is not in the cache. */
  readonly onCompile?: (() => void) | undefined;
}

export function saveSources(files: Sources['files'], folder: string): void {
  for (const [name, bytes] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
}

function sourcesOf(file: SourceFile, options: BuildOptions): Sources {
  if (file.language.id !== EXECUTABLE) return assemble(file, options);
  return {
    files: new Map([[OUTPUT_NAME, reading(file.path, () => readFileSync(file.path))]]),
    main: OUTPUT_NAME,
    entry: undefined,
  };
}

/** Statically where that works: not with sanitizers, a missing static library, or globals beyond 2 GiB. */
async function compileAndLink(workspace: Workspace, compilation: Compilation): Promise<void> {
  const { static_flags = [] } = compilation.language;
  if (isSanitized(compilation)) {
    await compile(workspace, withSanitizerSupport(compilation));
    return;
  }
  if (static_flags.length > 0) {
    try {
      await compile(workspace, { ...compilation, command: [...compilation.command, ...static_flags] });
      return;
    } catch (error) {
      if (!(error instanceof CompileError && STATIC_LINK_FAILED.test(error.message))) throw error;
    }
  }
  await compile(workspace, compilation);
}

/** A compiler can't change modes in the sandbox, and may have made nothing at all. */
function makeRunnable(output: string, scratch: Scratch): void {
  if (!lstatSync(output, { throwIfNoEntry: false })?.isFile()) throw new CompileError('The compiler made no program.');
  chmodSync(output, 0o700);
  // Newer kernels cache a file in pieces as large as its writes. A linker's are small, so a copy starts sooner.
  const copy = scratch.name('program');
  copyFileSync(output, copy);
  renameSync(copy, output);
}

/** The program, from the cache or newly compiled. Throws `CompileError` if it does not compile. */
export async function build(workspace: Workspace, file: SourceFile, options: BuildOptions): Promise<Program> {
  const { language } = file;
  const toolchain = await toolchainOf(language);
  const { files, main, units, entry } = sourcesOf(file, options);
  const key = digest(language, toolchain.fingerprint, workspace.sandboxed, units ?? main, ...[...files].flat());

  const folder = await workspace.cache.entry('builds', key, async (draft) => {
    saveSources(files, draft);
    if (toolchain.compile) {
      options.onCompile?.();
      const header = precompiledHeader(workspace, language, toolchain, [...files.values()]);
      const compilation: Compilation = {
        ...{ language, toolchain, folder: draft, source: units ?? main, output: OUTPUT_NAME },
        command: [...toolchain.compile, ...header.flatMap((path) => ['-I', path])],
        alsoReadable: header,
        limits: options.limits,
      };
      await compileAndLink(workspace, { ...compilation, homeFrom: await warmHome(workspace, compilation) });
    }
    if (language.run[0] === '{output}') makeRunnable(join(draft, OUTPUT_NAME), workspace.cache.scratch);
  });
  return { language, toolchain, folder, main, entry };
}
