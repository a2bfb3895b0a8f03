import { chmodSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { reading } from '../paths.js';
import type { Workspace } from '../workspace.js';
import { type Additions, assemble } from './assemble.js';
import { digest } from './cache.js';
import { type Compilation, compile, CompileError, type CompileLimits } from './compile.js';
import { EXECUTABLE } from './language.js';
import { OUTPUT_NAME, type Program } from './launch.js';
import { precompiledHeader } from './precompiled-header.js';
import type { SourceFile } from './source-file.js';
import type { ImportRules, Sources } from './sources.js';
import { toolchainOf } from './toolchain.js';

const NO_STATIC_LIBRARY = /cannot find -l|unable to find library|library .*not found|static link of dynamic object/;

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

/** The leak detector needs ptrace, and ASAN_OPTIONS can't turn it off, since that is read from /proc. */
function withoutLeakDetector(compilation: Compilation): Compilation {
  const header = '.sanitizers.h';
  const hook = '__attribute__((weak)) int __lsan_is_turned_off(void) { return 1; }';
  writeFileSync(join(compilation.folder, header), `#ifdef __cplusplus\nextern "C"\n#endif\n${hook}\n`);
  return { ...compilation, command: [...compilation.command, '-include', header] };
}

/** Statically where that works: not with sanitizers, nor when a static library is missing. */
async function compileAndLink(workspace: Workspace, compilation: Compilation): Promise<void> {
  const { static_flags = [], flags = [], imports } = compilation.language;
  if (imports === 'c' && [...compilation.command, ...flags].some((flag) => flag.startsWith('-fsanitize'))) {
    await compile(workspace, withoutLeakDetector(compilation));
    return;
  }
  if (static_flags.length > 0) {
    try {
      await compile(workspace, { ...compilation, command: [...compilation.command, ...static_flags] });
      return;
    } catch (error) {
      if (!(error instanceof CompileError && NO_STATIC_LIBRARY.test(error.message))) throw error;
    }
  }
  await compile(workspace, compilation);
}

/** A compiler can't change modes in the sandbox, and may have made nothing at all. */
function makeRunnable(output: string): void {
  if (!lstatSync(output, { throwIfNoEntry: false })?.isFile()) throw new CompileError('The compiler made no program.');
  chmodSync(output, 0o700);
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
      await compileAndLink(workspace, {
        ...{ language, toolchain, folder: draft, source: units ?? main, output: OUTPUT_NAME },
        command: [...toolchain.compile, ...header.flatMap((path) => ['-I', path])],
        alsoReadable: header,
        limits: options.limits,
      });
    }
    if (language.run[0] === '{output}') makeRunnable(join(draft, OUTPUT_NAME));
  });
  return { language, toolchain, folder, main, entry };
}
