import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from './workspace.js';
import { digest } from '../cache/cache.js';
import { type Compilation, compile, compilerHomeIn, SET_UP_LIMITS } from './compile.js';

/**
 * The home that the compiler left after building the language's `warm_up`. Go keeps its compiled standard
 * packages there. They take most of a compile's time limit, which must not be charged to a solution.
 */
export async function prepareCompilerHome(workspace: Workspace, compilation: Compilation): Promise<string | undefined> {
  const { language, toolchain } = compilation;
  if (!language.warm_up) return undefined;
  const { name, text } = language.warm_up;
  const key = digest(language, toolchain.fingerprint, workspace.sandboxed);
  const built = await workspace.cache.entry('homes', key, async (folder) => {
    writeFileSync(join(folder, name), text);
    await compile(workspace, { ...compilation, folder, source: name, limits: SET_UP_LIMITS, keepHome: true });
  });
  return compilerHomeIn(built);
}
