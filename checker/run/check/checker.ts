import { type Content, isUtf8Content, contentToString } from '../../base/content.js';
import { JudgeError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import type { Check, InteractorFile, Test, TestSettings } from '../../problem/problem.js';
import { readTestFile } from '../../base/test-file.js';
import type { Scratch } from '../../base/scratch.js';
import type { WorkingFiles } from '../../judge/check-folder.js';
import { compare } from './compare.js';
import { ProgramCheck } from './program-checker.js';
import type { Judgement } from '../../tools/protocols/protocol.js';
import { fallsShort } from '../../judge/test-score.js';

/** An input with its answer: a test as it is run, or an input that was just drawn. */
export interface LoadedTest {
  readonly name: string;
  readonly input: Content;
  readonly answer: Content;
  readonly settings?: TestSettings | undefined;
  /** A folder for the check to write in, where that must outlive it. */
  readonly feedback?: string;
  /** The submission's files, where the problem shows them to its check. */
  readonly submission?: WorkingFiles | undefined;
}

export function caseOf(
  { name, input, answer, settings }: Test,
  scratch: Scratch,
  submission?: WorkingFiles,
): LoadedTest {
  return { name, input: readTestFile(input, scratch), answer: readTestFile(answer, scratch), settings, submission };
}

/** Gives the reason why an output is wrong, or undefined. Throws a `JudgeError` if it can't tell. */
export type OutputCheck = (test: LoadedTest, output: Content) => Promise<string | undefined>;

/** The same, with the score and the feedback. */
export type OutputJudge = (test: LoadedTest, output: Content) => Promise<Judgement> | Judgement;

export async function outputCheckOf(code: ProblemTools, check: Exclude<Check, InteractorFile>): Promise<OutputCheck> {
  const judge = await outputJudgeOf(code, check);
  return async (test, output) => {
    const { rejection, points, feedback } = await judge(test, output);
    return rejection ?? (fallsShort(points, test.settings?.scoring) ? feedback : undefined);
  };
}

export async function outputJudgeOf(code: ProblemTools, check: Exclude<Check, InteractorFile>): Promise<OutputJudge> {
  switch (check.kind) {
    case 'compare':
      return ({ answer, settings }, output) => ({
        rejection: compare(output, answer, settings?.comparison ?? check.comparison),
      });
    case 'program': {
      const program = await ProgramCheck.build(code, check);
      return (test, output) => program.judge(test, { output });
    }
    case 'module': {
      const [module, format] = await Promise.all([code.bundle(check.path), code.format()]);
      return async ({ name, input, answer }, output) => {
        const texts = {
          input: contentToString(input),
          output: contentToString(output),
          answer: contentToString(answer),
        };
        // Different bytes that are not UTF-8 would reach the check as the same text.
        if (texts.answer.includes('\ufffd') && !isUtf8Content(answer))
          throw new JudgeError(`the answer of test ${name} is not UTF-8, which ${displayPath(check.path)} needs`);
        const caller = { source: check.path, occasion: `on test ${name}` };
        return { rejection: await code.thread.call(caller, 'check', module, format, texts) };
      };
    }
  }
}
