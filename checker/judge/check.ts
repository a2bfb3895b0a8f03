import { type Content, textOf } from '../content.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import { compare } from './compare.js';
import { programCheck } from './program-check.js';

/** An input with its answer: a test as it is run, or an input that was just drawn. */
export interface Case {
  readonly name: string;
  readonly input: Content;
  readonly answer: Content;
}

/** Gives the reason why an output is wrong, or undefined. Throws a `JudgeError` if it can't tell. */
export type OutputCheck = (test: Case, output: Content) => Promise<string | undefined> | string | undefined;

export async function outputCheckOf(code: ProblemCode): Promise<OutputCheck> {
  const { check } = code.problem;
  switch (check.kind) {
    case 'compare':
      return ({ answer }, output) => compare(output, answer, check.comparison);
    case 'program':
      return programCheck(code.workspace, await code.tool(check.path), check.arguments);
    case 'module': {
      const [module, format] = await Promise.all([code.bundle(check.path), code.format()]);
      return ({ name, input, answer }, output) => {
        const texts = { input: textOf(input), output: textOf(output), answer: textOf(answer) };
        return code.thread.call({ source: check.path, occasion: `on test ${name}` }, 'check', module, format, texts);
      };
    }
  }
}
