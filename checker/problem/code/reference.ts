import { type Content, textOf } from '../../content.js';
import { JudgeError } from '../../errors.js';
import { shown } from '../../paths.js';
import { digest } from '../../program/cache.js';
import type { ProblemCode } from './problem-code.js';
import { programReference } from './program-reference.js';
import { solutionReference } from './solution-reference.js';
import type { Tool } from './tool.js';

/** A reference solution, whether a module or a program. */
export interface Reference {
  /** Changes when its answers might. */
  readonly key: string;
  /** The program, where it is one that answers by itself. */
  readonly tool?: Tool;
  answer(input: Content, testName: string): Promise<Content>;
}

export async function referenceOf(code: ProblemCode): Promise<Reference> {
  const { reference: source, folder, check, examples } = code.problem;
  if (examples && (check.kind !== 'interactor' || source !== undefined)) return solutionReference(code);
  // An interactor needs no answer, so it need not have a reference.
  if (source === undefined && check.kind === 'interactor')
    return { key: '', answer: () => Promise.resolve(Buffer.alloc(0)) };
  if (source === undefined) throw new JudgeError(`${shown(folder)}: it has no reference solution`);
  if (!code.isModule(source)) return programReference(code, await code.tool(source));
  const [module, format] = await Promise.all([code.bundle(source), code.format()]);
  return {
    key: digest(module.key, format?.key),
    answer: async (input, name) =>
      Buffer.from(
        await code.thread.call({ source, occasion: `on test ${name}` }, 'answer', module, format, textOf(input)),
      ),
  };
}
