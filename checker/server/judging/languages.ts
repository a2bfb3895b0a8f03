import { diagnose } from '../../program/diagnosis.js';
import { JudgeError } from '../../base/errors.js';
import type { Language } from '../api/index.js';

/** Throws if the machine is to judge but has no sandbox, because a server never runs submissions without one. */
export async function inspectMachine(
  config: string | undefined,
  jobs: number,
): Promise<{ languages: Language[]; hasSandbox: boolean }> {
  const { sandbox, languages } = await diagnose(config);
  if (jobs > 0 && 'missing' in sandbox) throw new JudgeError(sandbox.missing.replace(/[^.\n]*--no-sandbox.*/s, ''));
  const installed = languages
    .filter((language) => 'programs' in language)
    .map(({ id, name, extensions, time_factor }) => ({
      id,
      name,
      extensions: [...extensions],
      timeFactor: time_factor,
    }));
  return { languages: installed, hasSandbox: !('missing' in sandbox) };
}
