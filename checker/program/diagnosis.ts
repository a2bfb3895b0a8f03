import { JudgeError } from '../base/errors.js';
import { cacheFolder } from '../cache/cache.js';
import { loadLanguages } from './config.js';
import { EXECUTABLE, type Language } from './language.js';
import { runSelfTest } from './self-test.js';
import { NotInstalledError, findToolchain } from './toolchain.js';
import type { Layers } from '../sandbox/protocol.js';
import { withWorkspace, type Workspace } from './workspace.js';

/** Something that this machine has, or why it does not. */
export type Finding<Found> = Found | { readonly missing: string };

/** What Grundy can do on this machine. */
export interface Diagnosis {
  readonly sandbox: Finding<Layers>;
  readonly languages: readonly (Pick<Language, 'id' | 'name' | 'extensions' | 'time_factor'> &
    Finding<{ readonly programs: readonly string[] }> & {
      /** Absent where none was run. A language that fails its self-test is also `missing`. */
      readonly selfTest?: 'passed' | 'failed';
    })[];
  readonly cache: string;
}

type LanguageFinding = Diagnosis['languages'][number];

async function findLanguage(language: Language): Promise<LanguageFinding> {
  const { id, name, extensions, time_factor } = language;
  try {
    return { id, name, extensions, time_factor, programs: (await findToolchain(language)).programs };
  } catch (error) {
    if (error instanceof NotInstalledError) return { id, name, extensions, missing: error.message };
    throw error;
  }
}

async function findSandbox(config: string | undefined): Promise<Finding<Layers>> {
  try {
    return await withWorkspace({ config }, [], (workspace) => workspace.probeSandbox());
  } catch (error) {
    if (error instanceof JudgeError) return { missing: error.message };
    throw error;
  }
}

/** Looks for the sandbox and the languages, and runs none of them. */
export async function diagnose(config: string | undefined): Promise<Diagnosis> {
  const known = loadLanguages(config).filter(({ id }) => id !== EXECUTABLE);
  const [sandbox, languages] = await Promise.all([findSandbox(config), Promise.all(known.map(findLanguage))]);
  return { sandbox, languages, cache: cacheFolder() };
}

async function testLanguage(workspace: Workspace, found: LanguageFinding): Promise<LanguageFinding> {
  const { id, name, extensions } = found;
  const language = workspace.languages.find((known) => known.id === id);
  if ('missing' in found || language?.self_test === undefined) return found;
  const fault = await runSelfTest(workspace, language, language.self_test);
  if (fault === undefined) return { ...found, selfTest: 'passed' };
  return { id, name, extensions, missing: `${name} does not work: ${fault}`, selfTest: 'failed' };
}

/** The diagnosis after running a program in each language, unconfined if there is no sandbox. */
export async function withSelfTests(diagnosis: Diagnosis, config: string | undefined): Promise<Diagnosis> {
  const sandbox = !('missing' in diagnosis.sandbox);
  try {
    const languages = await withWorkspace({ config, sandbox }, [], (workspace) =>
      Promise.all(diagnosis.languages.map((found) => testLanguage(workspace, found))),
    );
    return { ...diagnosis, languages };
  } catch (error) {
    // There is no supervisor, and the sandbox's finding says why.
    if (error instanceof JudgeError && !sandbox) return diagnosis;
    throw error;
  }
}
