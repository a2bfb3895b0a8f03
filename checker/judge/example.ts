import { UsageError } from '../errors.js';
import type { Example } from '../problem/expectation.js';
import { identify, type SourceFile } from '../program/source-file.js';
import { NotInstalledError, toolchainOf } from '../program/toolchain.js';
import type { Workspace } from '../workspace.js';

/** The cause without its advice, which is for a file named on the command line. */
export function reasonToSkip({ message }: Error, path: string): string {
  return message.replace(`${path}: `, '').replace(/ (?:Give --language|Did you mean|Known:).*/, '');
}

/** One of a problem's own submissions as a program; or why it can't be run here. */
export async function sourceOf(
  { languages }: Workspace,
  { path, language, entry }: Example,
): Promise<SourceFile | string> {
  try {
    const file = { ...identify(path, languages, language), entry };
    await toolchainOf(file.language);
    return file;
  } catch (fault) {
    if (fault instanceof UsageError || fault instanceof NotInstalledError) return reasonToSkip(fault, path);
    throw fault;
  }
}
