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
const MIN_ROOM_BYTES = 512 * MIB;
const RETRY_AFTER_MS = 10 * 60 * 1000;
/** Building the header costs about what it saves on this many builds for each core. */
const BUILDS_PER_JOB_TO_REPAY = 4;

export const WRAPPER_FOLDER = '.include';
/** What stands in for the header with a library that lacks it, such as Clang's own. */
const USUAL_HEADERS =
  'algorithm array bitset cctype cfloat chrono climits cmath complex cstdint cstdio cstdlib cstring ctime deque fstream ' +
  'functional iomanip iostream limits list map memory numeric queue random set sstream stack string tuple ' +
  'unordered_map unordered_set utility vector';

interface MissingHeader {
  /** How many builds have looked for it. */
  misses: number;
  building?: Promise<string[]>;
}

/** For each workspace, by the header's folder. */
const missingHeaders = new WeakMap<Workspace, Map<string, MissingHeader>>();

export interface PrecompileRequest {
  readonly language: Language;
  readonly options: WorkspaceOptions;
}

function computeKey(language: Language, toolchain: Toolchain): string {
  return digest(language, toolchain.fingerprint);
}

function writeHeader(folder: string, header: string, lines: readonly string[]): void {
  mkdirSync(dirname(join(folder, header)), { recursive: true });
  writeFileSync(join(folder, header), ['#pragma GCC system_header', ...lines, ''].join('\n'));
}

/**
 * Writes a header that makes `bits/stdc++.h` mean the same with every compiler: GCC 16 dropped `assert` from it.
 * Returns the include folder, relative to the build folder.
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

/** In a large batch, the first few builds keep the other cores busy while the header is built, and the rest wait for it. */
async function precompileForBatch(workspace: Workspace, language: Language, folder: string): Promise<string[]> {
  const headers = missingHeaders.get(workspace) ?? new Map<string, MissingHeader>();
  const header = headers.get(folder) ?? { misses: 0 };
  missingHeaders.set(workspace, headers.set(folder, header));
  if (++header.misses <= 2 * Math.max(1, workspace.jobs - 1)) return [];
  // Without the header, a build is only slower.
  return (header.building ??= precompile(workspace, language).then(
    () => [folder],
    () => [],
  ));
}

/**
 * The include folder with the language's precompiled header, if these sources can use it. If it is missing, it is built
 * now for a large batch. Otherwise that starts once judging is over, so that no verdict waits for it.
 */
export async function findPrecompiledHeader(
  workspace: Workspace,
  language: Language,
  toolchain: Toolchain,
  files: ReadonlyMap<string, Buffer>,
  batchSize = 1,
): Promise<string[]> {
  const header = language.precompile?.header;
  const sources = [...files.values()];
  if (header === undefined || !sources.some((source) => source.includes(header))) return [];
  // The user's own header of this name goes before the compiler's.
  if ([...files.keys()].some((name) => name.endsWith(header))) return [];
  // The header's code was compiled without these pragmas, and they must mean what they always do.
  if (sources.some((source) => source.subarray(0, Math.max(0, source.indexOf(header))).includes('pragma GCC')))
    return [];
  const { cache } = workspace;
  const key = computeKey(language, toolchain);
  const folder = cache.pathOf(KIND, key);
  if (cache.has(KIND, key)) return [folder];
  if (Math.min(computeBudget(cache.path), measureDisk(cache.path).freeBytes) < MIN_ROOM_BYTES) return [];
  const isBatch = batchSize >= BUILDS_PER_JOB_TO_REPAY * Math.max(2, workspace.jobs);
  const { sandbox, config } = workspace.options;
  workspace.root.onClose(() => {
    if (!tryStat(folder) || !isBatch) precompileInBackground(folder, { language, options: { sandbox, config } });
  });
  return isBatch ? precompileForBatch(workspace.root, language, folder) : [];
}

export async function precompile(workspace: Workspace, language: Language): Promise<void> {
  const toolchain = await findToolchain(language);
  const [compiler] = toolchain.compile ?? [];
  if (!language.precompile || compiler === undefined) return;
  const { header, arguments: rest } = language.precompile;
  const built = await workspace.cache.entry(KIND, computeKey(language, toolchain), async (folder) => {
    writeFileSync(join(folder, 'all.h'), `#include <${header}>\n`);
    // Read whenever the compiler finds that it can't use the precompiled one.
    writeHeader(folder, header, [`#include_next <${header}>`]);
    const wrapper = writeHeaderWrapper(language, folder).flatMap((path) => ['-I', path]);
    await compile(workspace, {
      language,
      toolchain,
      folder,
      source: 'all.h',
      output: `${header}.gch`,
      command: [compiler, ...rest, ...wrapper],
      alsoReadable: [],
      limits: SET_UP_LIMITS,
      isUrgent: true,
    });
  });
  rmSync(`${built}.claimed`, { force: true });
}
