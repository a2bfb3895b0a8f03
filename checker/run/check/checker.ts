import { type Content, contentToString, isUtf8Content } from '../../base/content.js';
import { JudgeError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import { formatEnglish } from '../../i18n/message.js';
import type { Check } from '../../problem/check.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import type { CheckResult } from '../../tools/protocols/protocol.js';
import { findMismatch } from './compare.js';
import type { CheckContext } from './context.js';
import { ProgramChecker } from './program-checker.js';

/** Checks one output. Throws a `JudgeError` if it can't tell whether that is right. */
export type Checker = (context: CheckContext, output: Content) => Promise<CheckResult> | CheckResult;

async function openModuleChecker(tools: ProblemTools, source: string): Promise<Checker> {
  const [module, format] = await Promise.all([tools.bundle(source), tools.format()]);
  return async ({ test: { name, input, answer }, resources }, output) => {
    const texts = { input: contentToString(input), output: contentToString(output), answer: contentToString(answer) };
    // Different bytes that are not UTF-8 would reach the checker as the same text.
    if (texts.answer.includes('\ufffd') && !isUtf8Content(answer))
      throw new JudgeError(`the answer of test ${name} is not UTF-8, which ${displayPath(source)} needs`);
    const caller = { source, context: `on test ${name}` };
    return { rejection: await resources.thread.call(caller, 'check', module, format, texts) };
  };
}

/** Builds the checker, if it is code. One checker serves any number of submissions. */
export async function openChecker(tools: ProblemTools, check: Check): Promise<Checker> {
  switch (check.kind) {
    case 'none':
      return () => ({ rejection: undefined });
    case 'comparison':
      return ({ test: { answer, settings } }, output) => {
        const mismatch = findMismatch(output, answer, settings?.comparison ?? check.comparison);
        if (!mismatch) return { rejection: undefined };
        return { rejection: formatEnglish(mismatch.message), reason: mismatch.message, place: mismatch.place };
      };
    case 'module':
      return openModuleChecker(tools, check.path);
    case 'program': {
      const program = await ProgramChecker.build(tools, check);
      return (context, output) => program.check(context, { output });
    }
  }
}
