import { UsageError } from '../errors.js';
import { identifyIn } from '../problem/code/dialect.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import type { Example } from '../problem/expectation.js';
import type { SourceFile } from '../program/source-file.js';
import { NotInstalledError, toolchainOf } from '../program/toolchain.js';

/** The cause without its advice, which is for a file named on the command line. */
export function reasonToSkip({ message }: Error, path: string): string {
  return message.replace(`${path}: `, '').replace(/ (?:Give --language|Did you mean|Known:).*/, '');
}

/** One of a problem's own submissions as a program; or why it can't be run here. */
export async function sourceOf(
  { workspace, problem }: ProblemCode,
  { path, language, entry }: Example,
): Promise<SourceFile | string> {
  try {
    const file = { ...identifyIn(problem, path, workspace.languages, language), entry };
    await toolchainOf(file.language);
    return file;
  } catch (fault) {
    if (fault instanceof UsageError || fault instanceof NotInstalledError) return reasonToSkip(fault, path);
    throw fault;
  }
}
