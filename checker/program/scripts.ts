/** Builds a package's program that is a folder with `build` and `run` scripts. */
import { chmodSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryStat } from '../base/paths.js';
import type { Workspace } from './workspace.js';
import { saveSources } from './build.js';
import { digest } from '../cache/cache.js';
import { compile, CompileError, type CompileLimits } from './compile.js';
import { filesWithConstants } from './constants.js';
import { isExecutable } from './elf.js';
import { readFilesBelow } from './folder-sources.js';
import type { Language } from './language.js';
import type { Program } from './launch.js';
import { NotInstalledError, type Toolchain, findToolchain } from './toolchain.js';

/** The languages whose toolchains scripts may call, in PATH order. The system's own folders must come last. */
const SCRIPT_LANGUAGES = ['python', 'javascript', 'java', 'cpp', 'c'];

export function hasScripts(path: string): boolean {
  return ['build', 'run'].some((name) => tryStat(join(path, name))?.isFile());
}

async function findScriptToolchain({ languages }: Workspace): Promise<Pick<Program, 'language' | 'toolchain'>> {
  const wanted = SCRIPT_LANGUAGES.flatMap((id) => languages.filter((language) => language.id === id));
  const found = await Promise.all(
    wanted.map((language) =>
      findToolchain(language).catch((error: unknown) => {
        if (error instanceof NotInstalledError) return [];
        throw error;
      }),
    ),
  );
  const toolchains = found.flat();
  const environment = Object.fromEntries(wanted.flatMap((language) => Object.entries(language.environment ?? {})));
  const language: Language = { id: 'scripts', name: 'scripts', extensions: [], run: ['{source}'], environment };
  const toolchain: Toolchain = {
    compile: undefined,
    run: language.run,
    programs: toolchains.flatMap(({ programs }) => programs),
    paths: toolchains.flatMap(({ paths }) => paths),
    prefixes: toolchains.flatMap(({ prefixes }) => prefixes),
    fingerprint: toolchains.map(({ fingerprint }) => fingerprint),
  };
  return { language, toolchain };
}

/** Archives lose file modes, and a script can't set them in the sandbox. */
function makeAllExecutable(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true, recursive: true }))
    if (entry.isFile()) chmodSync(join(entry.parentPath, entry.name), 0o700);
}

/** Gives a script a shebang and Unix line endings. Returns false if there is no such file. */
function normalizeScript(path: string, rewrite = (text: string): string => text): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  if (isExecutable(path)) return true;
  const text = readFileSync(path, 'latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .replaceAll('\r\n', '\n');
  writeFileSync(path, rewrite(text.startsWith('#!') ? text : `#!/bin/sh\n${text}`), 'latin1');
  return true;
}

/** Throws a `CompileError` if `build` fails, or leaves no `run`. */
export async function buildScripts(
  workspace: Workspace,
  path: string,
  limits: CompileLimits,
  constants: Readonly<Record<string, string>> | undefined,
): Promise<Program> {
  const { language, toolchain } = await findScriptToolchain(workspace);
  const files = filesWithConstants(readFilesBelow(path, language), constants);
  const key = digest(language, toolchain.fingerprint, workspace.sandboxed, ...[...files].flat());
  const folder = await workspace.cache.entry('builds', key, async (draft) => {
    saveSources(files, draft);
    if (normalizeScript(join(draft, 'build'))) {
      makeAllExecutable(draft);
      const names = { folder: draft, source: 'build', output: 'run' };
      await compile(workspace, { language, toolchain, ...names, command: ['./build'], alsoReadable: [], limits });
    }
    // `build` may have written its own folder's path into `run`, and the folder is about to move.
    const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
    const relocate = (text: string): string =>
      text.split(asBytes(draft)).join(asBytes(workspace.cache.pathOf('builds', key)));
    if (!normalizeScript(join(draft, 'run'), relocate))
      throw new CompileError('Its build script made no file called run.');
    makeAllExecutable(draft);
  });
  return { language, toolchain, folder, main: 'run', entry: undefined, crashHints: [] };
}
