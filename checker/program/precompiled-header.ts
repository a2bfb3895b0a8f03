import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { MIB } from '../bounds.js';
import { installed } from '../install.js';
import { statusOf } from '../paths.js';
import type { Workspace, WorkspaceOptions } from '../workspace.js';
import { digest } from './cache.js';
import { budgetOf } from './cache/budget.js';
import { measureDisk } from './cache/disk.js';
import { compile, SET_UP_LIMITS } from './compile.js';
import type { Language } from './language.js';
import { type Toolchain, toolchainOf } from './toolchain.js';

const KIND = 'headers';
/** The header takes over 100 MiB. With less room than this, it would be evicted and built again and again. */
const LEAST_ROOM_BYTES = 512 * MIB;
const RETRY_AFTER_MS = 10 * 60 * 1000;

export interface PrecompileOrder {
  readonly language: Language;
  readonly options: WorkspaceOptions;
}

function keyOf(language: Language, toolchain: Toolchain): string {
  return digest(language, toolchain.fingerprint);
}

/** Starts a process that outlives this one, unless another judge has done so lately. */
function precompileInBackground(folder: string, order: PrecompileOrder): void {
  const claim = `${folder}.claimed`;
  if (Date.now() - (statusOf(claim)?.mtimeMs ?? 0) < RETRY_AFTER_MS) return;
  mkdirSync(dirname(claim), { recursive: true });
  writeFileSync(claim, '');
  const script = installed('dist', 'precompile.cjs');
  execa(process.execPath, [script, JSON.stringify(order)], { detached: true, stdio: 'ignore', reject: false }).unref();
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
  if (Math.min(budgetOf(cache.path), measureDisk(cache.path).freeBytes) < LEAST_ROOM_BYTES) return [];
  const { sandbox, config } = workspace.options;
  workspace.onClose(() => {
    precompileInBackground(folder, { language, options: { sandbox, config } });
  });
  return [];
}

export async function precompile(workspace: Workspace, language: Language): Promise<void> {
  const toolchain = await toolchainOf(language);
  const [compiler] = toolchain.compile ?? [];
  if (!language.precompile || compiler === undefined) return;
  const { header, arguments: rest } = language.precompile;
  const built = await workspace.cache.entry(KIND, keyOf(language, toolchain), async (folder) => {
    writeFileSync(join(folder, 'all.h'), `#include <${header}>\n`);
    mkdirSync(dirname(join(folder, header)), { recursive: true });
    await compile(workspace, {
      ...{ language, toolchain, folder, source: 'all.h', output: `${header}.gch` },
      command: [compiler, ...rest],
      alsoReadable: [],
      limits: SET_UP_LIMITS,
    });
    // Read whenever the compiler finds that it can't use the precompiled one.
    writeFileSync(join(folder, header), `#pragma GCC system_header\n#include_next <${header}>\n`);
  });
  rmSync(`${built}.claimed`, { force: true });
}
