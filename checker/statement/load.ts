import { UsageError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import type { Problem, TextFile } from '../problem/problem.js';
import type * as Bundle from './bundle.js';

export async function importParser(): Promise<typeof Bundle> {
  return (await import(installPath('dist', 'statement.cjs'))) as typeof Bundle;
}

/** Parses a statement or an editorial outside the browser. Returns nothing for a PDF. */
export async function loadText(
  problem: Problem,
  file: TextFile,
): Promise<Exclude<Bundle.Typeset, { error: string }> | undefined> {
  if (file.kind === 'pdf') return undefined;
  const { typesetFile } = await importParser();
  const result = await typesetFile(problem, file, file.kind);
  if ('error' in result) throw new UsageError(result.error);
  return result;
}
