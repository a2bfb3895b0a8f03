/** Locates a language's compiler and runtime, and the files that they need in the sandbox. */
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { readHead } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { tryRealPath, tryStat } from '../base/paths.js';
import { foldersOfPrefix, computeGrants, SYSTEM } from '../sandbox/grants.js';
import type { Grant } from '../sandbox/run.js';
import { findProgram } from '../base/find-program.js';
import { fillTemplate, type Language } from './language.js';
import { findOutwardLinks } from './toolchain-links.js';

/** Locales and time zones, which the C library reads while a program runs, even a static one. */
export const LIBC_DATA = ['/usr/lib/locale', '/usr/lib64/locale', '/usr/share/zoneinfo'];

/** A language's programs as found on this machine. */
export interface Toolchain {
  /** The language's commands, each starting with its program's path. */
  readonly compile: readonly string[] | undefined;
  readonly run: readonly string[];
  readonly programs: readonly string[];
  /** All that those programs may need to read. */
  readonly paths: readonly string[];
  /** The folders that they are installed under. */
  readonly prefixes: readonly string[];
  /** Changes when a program or one of the user's libraries does. */
  readonly fingerprint: unknown;
}

export class NotInstalledError extends JudgeError {}

const shimTargets = new Map<string, Promise<string | undefined>>();

/** esbuild's own binary, which its package installs beside itself. */
function findEsbuildBinary(): string {
  const esbuild = createRequire(import.meta.url).resolve('esbuild');
  return createRequire(esbuild).resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
}

function isShim(path: string): boolean {
  const real = tryRealPath(path) ?? path;
  return !basename(real).startsWith(basename(path)) || readHead({ path: real, length: 2 }, 2).toString() === '#!';
}

async function queryShim(shim: string, locateArgs: readonly string[]): Promise<string | undefined> {
  // Not in the working folder, where an untrusted rust-toolchain.toml could name any program.
  const cwd = tryRealPath(homedir()) ?? '/';
  const { failed, stdout } = await execa(shim, locateArgs, { cwd, reject: false, stdin: 'ignore', timeout: 30_000 });
  if (failed) return undefined;
  return findProgram(tryStat(stdout)?.isDirectory() ? join(stdout, 'bin', basename(shim)) : stdout);
}

/**
 * A shim such as pyenv's or rustup's is slow and can't work in the sandbox, so it is asked once for the real program's
 * path.
 */
function resolveShim(path: string, locateArgs: readonly string[] | undefined): Promise<string | undefined> | string {
  if (!locateArgs || !isShim(path)) return path;
  const target = shimTargets.get(path) ?? queryShim(path, locateArgs);
  shimTargets.set(path, target);
  return target;
}

function createNotInstalledError({ name, install }: Language, program: string, reason: string): NotInstalledError {
  return new NotInstalledError(`${name} is not installed: ${reason}. Install ${install ?? program}.`);
}

async function resolveCommand(language: Language, [name = '', ...rest]: readonly string[]): Promise<string[]> {
  if (name === '{node}') return [process.execPath, ...rest];
  if (name === '{esbuild}') return [findEsbuildBinary(), ...rest];
  if (name.startsWith('{')) return [name, ...rest];
  const found = findProgram(name);
  const program = found && (await resolveShim(found, language.locate));
  if (!program)
    throw createNotInstalledError(language, name, found ? `${found} does not work` : `${name} is not on PATH`);
  // A virtual environment's Python would look for its own files, which are not granted.
  return [language.locate ? (tryRealPath(program) ?? program) : program, ...rest];
}

function fingerprintFile(path: string): unknown {
  const status = tryStat(path);
  return [path, status?.size, status?.mtimeMs];
}

function listLibraryFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) =>
      entry.isDirectory() ? listLibraryFiles(join(folder, entry.name)) : [join(folder, entry.name)],
    );
}

/** The file that marks the language's `{home}`, with that folder. Undefined if no command needs it. */
function findHome(language: Language): { folder: string; file: string } | undefined {
  const { home, compile = [], run } = language;
  if (!home || ![...compile, ...run].some((part) => part.includes('{home}'))) return undefined;
  const program = findProgram(home.program);
  if (!program) throw createNotInstalledError(language, home.program, `${home.program} is not on PATH`);
  const prefix = dirname(dirname(tryRealPath(program) ?? program));
  const folder = home.folders.map((name) => join(prefix, name)).find((path) => tryStat(join(path, home.file)));
  if (!folder) throw createNotInstalledError(language, home.program, `${prefix} has no ${home.file}`);
  return { folder, file: join(folder, home.file) };
}

export async function findToolchain(language: Language): Promise<Toolchain> {
  const home = findHome(language);
  const locate = (command: readonly string[]): Promise<string[]> =>
    resolveCommand(language, fillTemplate(command, { home: home?.folder }));
  const compile = language.compile && (await locate(language.compile));
  const run = await locate(language.run);
  const programs = [...new Set([compile?.[0], run[0]])].filter(
    (path): path is string => path?.startsWith('/') === true,
  );
  const real = programs.map((program) => tryRealPath(program) ?? program);
  const prefixes = real
    .filter((program) => basename(dirname(program)) === 'bin')
    .map((program) => dirname(dirname(program)))
    .concat(home?.folder ?? []);
  const { read = [], libraries = [] } = language;
  const declared = [...prefixes, ''].flatMap((prefix) => fillTemplate(read, prefix ? { prefix } : {}));
  return {
    compile,
    run,
    programs: home ? [...programs, home.file] : programs,
    prefixes: [...new Set(prefixes)],
    paths: [
      ...SYSTEM,
      ...LIBC_DATA,
      ...real,
      ...prefixes.flatMap(foldersOfPrefix),
      ...prefixes.map((prefix) => join(prefix, 'share', 'zoneinfo')),
      ...declared.filter((path) => path.startsWith('/')),
      ...libraries,
    ],
    fingerprint: [...real, ...(home ? [home.file] : []), ...libraries.flatMap(listLibraryFiles)].map(fingerprintFile),
  };
}

/** What a toolchain's programs may read. */
export function toolchainGrants({ paths, prefixes }: Toolchain, hidden: readonly string[]): Grant[] {
  return computeGrants([...paths, ...prefixes.flatMap((prefix) => findOutwardLinks(prefix, hidden))], hidden);
}
