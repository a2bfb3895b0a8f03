import { diagnose } from '../../diagnosis.js';
import { JudgeError } from '../../errors.js';
import type { Language } from '../api/index.js';

/** The languages that this machine can judge. Throws if it has no sandbox, since strangers' code never runs without. */
export async function installedLanguages(config: string | undefined): Promise<Language[]> {
  const { sandbox, languages } = await diagnose(config);
  if ('missing' in sandbox) throw new JudgeError(sandbox.missing.replace(/[^.\n]*--no-sandbox.*/s, ''));
  return languages
    .filter((language) => 'programs' in language)
    .map(({ id, name, extensions }) => ({ id, name, extensions: [...extensions] }));
}
