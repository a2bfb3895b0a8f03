import { chmodSync, copyFileSync, lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { withFileErrors } from '../base/paths.js';
import type { Scratch } from '../base/scratch.js';
import type { Workspace } from './workspace.js';
import { type Additions, assembleSources } from './assemble.js';
import { digest } from '../cache/cache.js';
import { type Compilation, compile, CompileError, type CompileLimits } from './compile.js';
import { findCrashHints } from './crash-hints.js';
import { explainCompileError } from './compile-hints.js';
import { markEntryModule } from './entry-module.js';
import type { ImportRules } from './find-imports.js';
import { EXECUTABLE } from './language.js';
import { OUTPUT_NAME, type Program } from './launch.js';
import { findMainClass } from './main-class.js';
import { findPrecompiledHeader, writeHeaderWrapper } from './precompiled-header.js';
import { isSanitized, withSanitizerSupport } from './sanitizers.js';
import type { SourceFile } from './source-file.js';
import type { Sources } from './sources.js';
import { compileAndLink } from './static-linking.js';
import { findToolchain } from './toolchain.js';
import { prepareCompilerHome } from './warm-up.js';

export interface BuildOptions extends ImportRules, Additions {
  readonly limits: CompileLimits;
  /** How many submissions are being built together with this one. */
  readonly batchSize?: number | undefined;
  /** Called only if the program is not in the cache. */
  readonly onCompile?: (() => void) | undefined;
}

export function saveSources(files: Sources['files'], folder: string): void {
  for (const [name, bytes] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
}

/** All that the program is built from. Its `origins` are the user's files that it depends on. */
export function readSources(file: SourceFile, options: ImportRules & Additions): Sources {
  if (file.language.id === 'typescript') return markEntryModule(assembleSources(file, options));
  if (file.language.id !== EXECUTABLE) return assembleSources(file, options);
  return {
    files: new Map([[OUTPUT_NAME, withFileErrors(file.path, () => readFileSync(file.path))]]),
    main: OUTPUT_NAME,
    entry: undefined,
    origins: new Map([[OUTPUT_NAME, resolve(file.path)]]),
  };
}

/** A compiler can't change modes in the sandbox, and may have made nothing at all. */
export function makeRunnable(output: string, scratch: Scratch): void {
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
  const toolchain = await findToolchain(language);
  const { files, ...layout } = readSources(file, options);
  const { main, units, searchPath } = layout;
  const source = units ?? main;
  const key = digest(language, toolchain.fingerprint, workspace.sandboxed, source, searchPath, ...[...files].flat());

  const folder = await workspace.cache.entry('builds', key, async (draft) => {
    saveSources(files, draft);
    if (toolchain.compile) {
      options.onCompile?.();
      const header = await findPrecompiledHeader(workspace, language, toolchain, files, options.batchSize);
      const includes = [...header, ...writeHeaderWrapper(language, draft)];
      const compilation: Compilation = {
        language,
        toolchain,
        folder: draft,
        source,
        searchPath,
        output: OUTPUT_NAME,
        command: [...toolchain.compile, ...includes.flatMap((path) => ['-I', path])],
        alsoReadable: header,
        limits: options.limits,
      };
      const warm = { ...compilation, homeFrom: await prepareCompilerHome(workspace, compilation) };
      // The sanitizers can't be linked statically.
      const compiling = isSanitized(warm)
        ? compile(workspace, withSanitizerSupport(warm))
        : compileAndLink(workspace, warm);
      await compiling.catch((error: unknown) => {
        if (!(error instanceof CompileError)) throw error;
        const canImport = file.includeFolders !== undefined && workspace.options.imports !== false;
        throw new CompileError(explainCompileError(error.message, layout, canImport));
      });
    }
    if (language.run[0] === '{output}') makeRunnable(join(draft, OUTPUT_NAME), workspace.cache.scratch);
  });
  const entry =
    layout.entry ?? (language.run.includes('{entry}') ? findMainClass(join(folder, OUTPUT_NAME), main) : undefined);
  return { language, toolchain, folder, ...layout, entry, crashHints: findCrashHints(language, files.values()) };
}
