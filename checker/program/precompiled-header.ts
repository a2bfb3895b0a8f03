import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { MIB } from '../base/limits.js';
import { installPath } from '../base/install.js';
import { tryStat } from '../base/paths.js';
import type { Workspace, WorkspaceOptions } from './workspace.js';
import { digest } from '../cache/cache.js';
import { computeBudget } from '../cache/budget.js';
import { measureDisk } from '../cache/disk.js';
import { compile, SET_UP_LIMITS } from './compile.js';
import type { Language } from './language.js';
import { type Toolchain, findToolchain } from './toolchain.js';

const KIND = 'headers';
/** The header takes over 100 MiB. With less room than this, it would be evicted and built again and again. */
const LEAST_ROOM_BYTES = 512 * MIB;
const RETRY_AFTER_MS = 10 * 60 * 1000;

const WRAPPER_FOLDER = '.include';
/** What stands in for the header with a library that lacks it, such as Clang's own. */
const USUAL_HEADERS =
  'algorithm array bitset cctype cfloat chrono climits cmath complex cstdint cstdio cstdlib cstring ctime deque fstream ' +
  'functional iomanip iostream limits list map memory numeric queue random set sstream stack string tuple ' +
  'unordered_map unordered_set utility vector';

export interface PrecompileRequest {
  readonly language: Language;
  readonly options: WorkspaceOptions;
}

function keyOf(language: Language, toolchain: Toolchain): string {
  return digest(language, toolchain.fingerprint);
}

function writeHeader(folder: string, header: string, lines: readonly string[]): void {
  mkdirSync(dirname(join(folder, header)), { recursive: true });
  writeFileSync(join(folder, header), ['#pragma GCC system_header', ...lines, ''].join('\n'));
}

/**
 * Writes a header that makes `bits/stdc++.h` mean the same with every compiler: GCC 16 dropped `assert` from it.
 * Gives the include folder, from the build's own.
 */
export function writeHeaderWrapper({ precompile }: Language, folder: string): string[] {
  if (!precompile) return [];
  const { header } = precompile;
  writeHeader(join(folder, WRAPPER_FOLDER), header, [
    `#if __has_include_next(<${header}>)`,
    `#include_next <${header}>`,
    '#else',
    ...USUAL_HEADERS.split(' ').map((name) => `#include <${name}>`),
    '#endif',
    '#include <cassert>',
  ]);
  return [WRAPPER_FOLDER];
}

/** Starts a process that outlives this one, unless another judge has done so lately. */
function precompileInBackground(folder: string, request: PrecompileRequest): void {
  const claim = `${folder}.claimed`;
  if (Date.now() - (tryStat(claim)?.mtimeMs ?? 0) < RETRY_AFTER_MS) return;
  mkdirSync(dirname(claim), { recursive: true });
  writeFileSync(claim, '');
  const script = installPath('dist', 'precompile.cjs');
  execa(process.execPath, [script, JSON.stringify(request)], {
    detached: true,
    stdio: 'ignore',
    reject: false,
  }).unref();
}

/**
 * The include folder with the language's precompiled header, if it is built and these sources use
 * it. If it is not built, that starts once judging is over, so no verdict waits for it.
 */
export function precompiledHeader(
  workspace: Workspace,
  language: Language,
  toolchain: Toolchain,
  sources: readonly Buffer[],
): string[] {
  const header = language.precompile?.header;
  if (header === undefined || !sources.some((source) => source.includes(header))) return [];
  // The header's code was compiled without these pragmas, and they must mean what they always do.
  if (sources.some((source) => source.subarray(0, Math.max(0, source.indexOf(header))).includes('pragma GCC')))
    return [];
  const { cache } = workspace;
  const key = keyOf(language, toolchain);
  const folder = cache.pathOf(KIND, key);
  if (cache.has(KIND, key)) return [folder];
  if (Math.min(computeBudget(cache.path), measureDisk(cache.path).freeBytes) < LEAST_ROOM_BYTES) return [];
  const { sandbox, config } = workspace.options;
  workspace.onClose(() => {
    precompileInBackground(folder, { language, options: { sandbox, config } });
  });
  return [];
}

export async function precompile(workspace: Workspace, language: Language): Promise<void> {
  const toolchain = await findToolchain(language);
  const [compiler] = toolchain.compile ?? [];
  if (!language.precompile || compiler === undefined) return;
  const { header, arguments: rest } = language.precompile;
  const built = await workspace.cache.entry(KIND, keyOf(language, toolchain), async (folder) => {
    writeFileSync(join(folder, 'all.h'), `#include <${header}>\n`);
    // Read whenever the compiler finds that it can't use the precompiled one.
    writeHeader(folder, header, [`#include_next <${header}>`]);
    const wrapper = writeHeaderWrapper(language, folder).flatMap((path) => ['-I', path]);
    await compile(workspace, {
      ...{ language, toolchain, folder, source: 'all.h', output: `${header}.gch` },
      command: [compiler, ...rest, ...wrapper],
      alsoReadable: [],
      limits: SET_UP_LIMITS,
    });
  });
  rmSync(`${built}.claimed`, { force: true });
}
