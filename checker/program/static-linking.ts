import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { discard } from '../base/scratch.js';
import type { Workspace } from './workspace.js';
import { digest } from '../cache/cache.js';
import { type Compilation, compile, CompileError, SET_UP_LIMITS } from './compile.js';
import { withGoldLinker } from './gold-linker.js';
import { selfTestFileName } from './language.js';

const KIND = 'builds';
const NO_STATIC_LIBRARY = /cannot find -l|unable to find library|library .*not found|static link of dynamic object/;
const GLOBALS_TOO_LARGE = /relocation truncated|relocation R_\w+ out of range/;
const LINK_FAILED = /^collect2: |linker command failed/m;

function failedWith(error: unknown, pattern: RegExp): boolean {
  return error instanceof CompileError && pattern.test(error.message);
}

/** A submission can make a compiler say anything, so the language's own self-test decides for all later builds. */
async function canLinkStatically(workspace: Workspace, compilation: Compilation): Promise<boolean> {
  const { language } = compilation;
  if (language.self_test === undefined) return true;
  const folder = workspace.cache.scratch.folder('self-test');
  const source = selfTestFileName(language);
  try {
    writeFileSync(join(folder, source), language.self_test);
    await compile(workspace, { ...compilation, folder, source, limits: SET_UP_LIMITS });
    return true;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return !failedWith(error, NO_STATIC_LIBRARY);
  } finally {
    discard(folder);
  }
}

/** If gold fails, the default linker has the last word, so that its errors are the ones that are shown. */
async function compileStatically(workspace: Workspace, compilation: Compilation): Promise<void> {
  const withGold = await withGoldLinker(workspace, compilation);
  try {
    await compile(workspace, withGold ?? compilation);
  } catch (error) {
    if (!withGold || !failedWith(error, LINK_FAILED)) throw error;
    await compile(workspace, compilation);
  }
}

/** Links statically where that works: not with a missing static library, or globals beyond 2 GiB. */
export async function compileAndLink(workspace: Workspace, compilation: Compilation): Promise<void> {
  const { language, toolchain, command } = compilation;
  const { static_flags = [] } = language;
  const key = digest('links statically', language, toolchain.fingerprint, workspace.sandboxed);
  const isPossible = static_flags.length > 0 && workspace.cache.recall(KIND, key);
  if (isPossible !== false) {
    const statically = { ...compilation, command: [...command, ...static_flags] };
    try {
      await compileStatically(workspace, statically);
      return;
    } catch (error) {
      if (!failedWith(error, NO_STATIC_LIBRARY) && !failedWith(error, GLOBALS_TOO_LARGE)) throw error;
      if (isPossible === undefined) workspace.cache.remember(KIND, key, await canLinkStatically(workspace, statically));
    }
  }
  await compile(workspace, compilation);
}
