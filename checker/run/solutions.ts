import { UsageError } from '../base/errors.js';
import { identifySource } from '../tools/dialect.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Solution } from '../problem/expectation.js';
import type { SourceFile } from '../program/source-file.js';
import { NotInstalledError, findToolchain } from '../program/toolchain.js';

/** The cause without its advice, which is for a file named on the command line. */
export function reasonToSkip({ message }: Error, path: string): string {
  return message.replace(`${path}: `, '').replace(/ (?:Give --language|Did you mean|Known:).*/, '');
}

/** One of a problem's own submissions as a program; or why it can't be run here. */
export async function sourceOf(
  { workspace, problem }: ProblemTools,
  { path, language, entry }: Solution,
): Promise<SourceFile | string> {
  try {
    const file = { ...identifySource(problem, path, workspace.languages, language), entry };
    await findToolchain(file.language);
    return file;
  } catch (fault) {
    if (fault instanceof UsageError || fault instanceof NotInstalledError) return reasonToSkip(fault, path);
    throw fault;
  }
}
