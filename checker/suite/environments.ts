/** The compilers and flags that a library's tests are built with. */
import { basename, resolve } from 'node:path';
import { findProgram } from '../base/find-program.js';
import { displayPath, isWithin, tryRealPath } from '../base/paths.js';
import { applyBuildFlags, type BuildFlags } from '../program/build-flags.js';
import type { Language } from '../program/language.js';
import type { SourceFile } from '../program/source-file.js';
import type { CppEnvironment, LibraryConfig } from './library-config.js';
import { UnsupportedError } from './unsupported.js';

/** One way to build a source. */
export type Environment = Omit<SourceFile, 'path'>;

/** The compiler lists the files that it really read in this file of the build folder. */
export const DEPENDENCY_FILE = '.dependencies';

/** Those tools' own flags, without the ones for warnings and debugging. */
const DEFAULT_CXXFLAGS = ['-std=c++17', '-O2'];
const KNOWN_COMPILER = /^(?:[\w.]+-)*(?:gcc|cc|clang|g\+\+|c\+\+|clang\+\+)(?:-[\d.]+)?$/;
const INCLUDE_FLAG = /^-(?:I|isystem|iquote|idirafter)(.*)$/s;
/** These name files, which the compiler could not read in the sandbox. */
const FILE_FLAG = /^(?:--?include|-imacros|-L|@)/;

export function isClang({ compile }: Language): boolean {
  return basename(compile?.[0] ?? '').includes('clang');
}

function withDependencyFile(language: Language): Language {
  const { compile = [], imports } = language;
  if (imports !== 'c' || !KNOWN_COMPILER.test(basename(compile[0] ?? ''))) return language;
  return { ...language, compile: [...compile, '-MD', '-MF', DEPENDENCY_FILE] };
}

/** Gives each language its environments, which are worked out once. */
export class Environments {
  readonly #known = new Map<Language, readonly Environment[]>();

  constructor(
    private readonly folder: string,
    private readonly config: LibraryConfig,
    private readonly flags: BuildFlags,
    private readonly warn: (message: string) => void,
  ) {}

  /** At least one. Throws an `UnsupportedError` if config.toml asks for what can't be done. */
  list(language: Language): readonly Environment[] {
    const environments = this.#known.get(language) ?? this.#create(language);
    this.#known.set(language, environments);
    return environments;
  }

  get #configName(): string {
    return displayPath(this.config.path ?? '');
  }

  #create(language: Language): Environment[] {
    const { environments } = this.config;
    if (language.id !== 'cpp' || environments.length === 0) return [this.#applyFlags(language, [])];
    const installed = environments.filter(({ CXX }) => findProgram(CXX) !== undefined);
    const missing = new Set(environments.filter((one) => !installed.includes(one)).map(({ CXX }) => CXX));
    const notInstalled = `${this.#configName} names ${[...missing].join(' and ')}, which is not installed`;
    if (installed.length === 0) throw new UnsupportedError(notInstalled);
    if (missing.size > 0) this.warn(`${notInstalled}, so the tests are built only with its other compilers`);
    return installed.map((environment) => this.#configure(language, environment));
  }

  #configure(language: Language, { CXX, CXXFLAGS = DEFAULT_CXXFLAGS }: CppEnvironment): Environment {
    const refused = KNOWN_COMPILER.test(basename(CXX)) ? CXXFLAGS.find((flag) => FILE_FLAG.test(flag)) : `CXX = ${CXX}`;
    if (refused !== undefined) throw new UnsupportedError(`${refused} in ${this.#configName} is not supported`);
    const flags: string[] = [];
    const folders: string[] = [];
    const pending = [...CXXFLAGS];
    for (let flag; (flag = pending.shift()) !== undefined;) {
      const folder = INCLUDE_FLAG.exec(flag)?.[1];
      if (folder === undefined) flags.push(flag);
      else folders.push(...this.#resolveIncludeFolder(folder || (pending.shift() ?? '')));
    }
    return this.#applyFlags({ ...language, compile: [CXX, ...(language.compile ?? []).slice(1)], flags }, folders);
  }

  /** A library may be somebody else's, so only the user can let its sources read what lies outside it. */
  #resolveIncludeFolder(name: string): string[] {
    const folder = tryRealPath(resolve(this.folder, name));
    if (folder === undefined) return [];
    if ([this.folder, ...(this.flags.include ?? [])].some((own) => isWithin(tryRealPath(own) ?? own, folder)))
      return [resolve(this.folder, name)];
    throw new UnsupportedError(`${this.#configName} names ${name}, which is outside the library. Allow it with -I.`);
  }

  #applyFlags(given: Language, folders: readonly string[]): Environment {
    const include = [...folders, this.folder, ...(this.flags.include ?? [])];
    const { language, includeFolders } = applyBuildFlags({ path: '', language: given }, { ...this.flags, include });
    return { language: withDependencyFile(language), includeFolders, isTrusted: true };
  }
}
