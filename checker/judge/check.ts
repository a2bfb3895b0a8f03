import { type Content, textOf } from '../content.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import type { Check, InteractorFile, Test } from '../problem/problem.js';
import { readTestFile } from '../problem/test-file.js';
import type { Scratch } from '../scratch.js';
import { compare } from './compare.js';
import { runValidator } from './program-check.js';

/** An input with its answer: a test as it is run, or an input that was just drawn. */
export interface Case {
  readonly name: string;
  readonly input: Content;
  readonly answer: Content;
}

export function caseOf({ name, input, answer }: Test, scratch: Scratch): Case {
  return { name, input: readTestFile(input, scratch), answer: readTestFile(answer, scratch) };
}

/** Gives the reason why an output is wrong, or undefined. Throws a `JudgeError` if it can't tell. */
export type OutputCheck = (test: Case, output: Content) => Promise<string | undefined> | string | undefined;

export async function outputCheckOf(code: ProblemCode, check: Exclude<Check, InteractorFile>): Promise<OutputCheck> {
  switch (check.kind) {
    case 'compare':
      return ({ answer }, output) => compare(output, answer, check.comparison);
    case 'program': {
      const tool = await code.tool(check.path);
      return async (test, output) =>
        (await runValidator(code.workspace, tool, check.arguments, test, { output })).rejection;
    }
    case 'module': {
      const [module, format] = await Promise.all([code.bundle(check.path), code.format()]);
      return ({ name, input, answer }, output) => {
        const texts = { input: textOf(input), output: textOf(output), answer: textOf(answer) };
        return code.thread.call({ source: check.path, occasion: `on test ${name}` }, 'check', module, format, texts);
      };
    }
  }
}
