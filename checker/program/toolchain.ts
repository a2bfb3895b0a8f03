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

const located = new Map<string, Promise<string | undefined>>();

/** esbuild's own binary, which its package installs beside itself. */
function esbuildBinary(): string {
  const esbuild = createRequire(import.meta.url).resolve('esbuild');
  return createRequire(esbuild).resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
}

function isShim(path: string): boolean {
  const real = tryRealPath(path) ?? path;
  return !basename(real).startsWith(basename(path)) || readHead({ path: real, length: 2 }, 2).toString() === '#!';
}

async function askShim(shim: string, question: readonly string[]): Promise<string | undefined> {
  // Not in the working folder, where a stranger's rust-toolchain.toml could name any program.
  const cwd = tryRealPath(homedir()) ?? '/';
  const { failed, stdout } = await execa(shim, question, { cwd, reject: false, stdin: 'ignore', timeout: 30_000 });
  if (failed) return undefined;
  return findProgram(tryStat(stdout)?.isDirectory() ? join(stdout, 'bin', basename(shim)) : stdout);
}

/** A shim such as pyenv's or rustup's is slow, and can't work in the sandbox, so it is asked once. */
function seeThrough(path: string, question: readonly string[] | undefined): Promise<string | undefined> | string {
  if (!question || !isShim(path)) return path;
  const answer = located.get(path) ?? askShim(path, question);
  located.set(path, answer);
  return answer;
}

async function resolveCommand(language: Language, [name = '', ...rest]: readonly string[]): Promise<string[]> {
  if (name === '{node}') return [process.execPath, ...rest];
  if (name === '{esbuild}') return [esbuildBinary(), ...rest];
  if (name.startsWith('{')) return [name, ...rest];
  const found = findProgram(name);
  const program = found && (await seeThrough(found, language.locate));
  if (!program) {
    const fault = found ? `${found} does not work` : `${name} is not on PATH`;
    throw new NotInstalledError(`${language.name} is not installed: ${fault}. Install ${language.install ?? name}.`);
  }
  // A virtual environment's Python would look for its own files, which are not granted.
  return [language.locate ? (tryRealPath(program) ?? program) : program, ...rest];
}

function stamp(path: string): unknown {
  const status = tryStat(path);
  return [path, status?.size, status?.mtimeMs];
}

function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) => (entry.isDirectory() ? filesBelow(join(folder, entry.name)) : [join(folder, entry.name)]));
}

export async function findToolchain(language: Language): Promise<Toolchain> {
  const compile = language.compile && (await resolveCommand(language, language.compile));
  const run = await resolveCommand(language, language.run);
  const programs = [...new Set([compile?.[0], run[0]])].filter(
    (path): path is string => path?.startsWith('/') === true,
  );
  const real = programs.map((program) => tryRealPath(program) ?? program);
  const prefixes = real
    .filter((program) => basename(dirname(program)) === 'bin')
    .map((program) => dirname(dirname(program)));
  const { read = [], libraries = [] } = language;
  const declared = [...prefixes, ''].flatMap((prefix) => fillTemplate(read, prefix ? { prefix } : {}));
  return {
    compile,
    run,
    programs,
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
    fingerprint: [...real, ...libraries.flatMap(filesBelow)].map(stamp),
  };
}

/** What a toolchain's programs may read. */
export function toolchainGrants({ paths, prefixes }: Toolchain, hidden: readonly string[]): Grant[] {
  return computeGrants([...paths, ...prefixes.flatMap((prefix) => findOutwardLinks(prefix, hidden))], hidden);
}
