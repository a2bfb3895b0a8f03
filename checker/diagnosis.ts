import { JudgeError } from './errors.js';
import { cacheFolder } from './program/cache.js';
import { loadLanguages } from './program/config.js';
import { EXECUTABLE, type Language } from './program/language.js';
import { NotInstalledError, toolchainOf } from './program/toolchain.js';
import type { Layers } from './sandbox/protocol.js';
import { withWorkspace } from './workspace.js';

/** Something that this machine has, or why it does not. */
export type Finding<Found> = Found | { readonly missing: string };

/** What Grundy can do on this machine. */
export interface Diagnosis {
  readonly sandbox: Finding<Layers>;
  readonly languages: readonly (Pick<Language, 'id' | 'name' | 'extensions'> &
    Finding<{ readonly programs: readonly string[] }>)[];
  readonly cache: string;
}

async function examine(language: Language): Promise<Diagnosis['languages'][number]> {
  const { id, name, extensions } = language;
  try {
    return { id, name, extensions, programs: (await toolchainOf(language)).programs };
  } catch (error) {
    if (error instanceof NotInstalledError) return { id, name, extensions, missing: error.message };
    throw error;
  }
}

async function sandboxLayers(config: string | undefined): Promise<Finding<Layers>> {
  try {
    return await withWorkspace({ config }, [], (workspace) => workspace.submissions.layers());
  } catch (error) {
    if (error instanceof JudgeError) return { missing: error.message };
    throw error;
  }
}

export async function diagnose(config: string | undefined): Promise<Diagnosis> {
  const known = loadLanguages(config).filter(({ id }) => id !== EXECUTABLE);
  const [sandbox, languages] = await Promise.all([sandboxLayers(config), Promise.all(known.map(examine))]);
  return { sandbox, languages, cache: cacheFolder() };
}
