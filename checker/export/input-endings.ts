import { contentToString } from '../base/content.js';
import { readTestFile } from '../base/test-file.js';
import type { Test } from '../problem/tests.js';
import type { ProblemTools } from '../tools/problem-tools.js';

/**
 * `verify` lets a stored input lack its last line break or end in blank lines, but a package's validator is strict.
 * Returns those inputs with the ending that the format wants.
 */
export async function fixInputEndings(tools: ProblemTools, tests: readonly Test[]): Promise<Map<Test, Buffer>> {
  const { scratch } = tools.workspace.cache;
  const fixed = new Map<Test, Buffer>();
  const format = await tools.format();
  if (!format) return fixed;
  for (const test of tests.filter(({ generator }) => generator === undefined)) {
    const input = readTestFile(test.input, scratch);
    const text = contentToString(input);
    scratch.release(input);
    const trimmed = `${text.trimEnd()}\n`;
    const caller = { source: format.source, context: `on test ${test.name}` };
    const isValid = async (candidate: string): Promise<boolean> =>
      (await tools.thread.call(caller, 'validateInput', format, candidate)) === undefined;
    if (trimmed !== text && !(await isValid(text)) && (await isValid(trimmed))) fixed.set(test, Buffer.from(trimmed));
  }
  return fixed;
}
