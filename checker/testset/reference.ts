import { type Content, contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { digest } from '../cache/cache.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { programReference } from './program-reference.js';
import { solutionReference } from './solution-reference.js';
import type { Tool } from '../tools/tool.js';

/** A reference solution, whether a module or a program. */
export interface Reference {
  /** Changes when its answers might. */
  readonly key: string;
  /** The program, where it is one that answers by itself. */
  readonly tool?: Tool;
  answer(input: Content, testName: string): Promise<Content>;
}

export async function referenceOf(code: ProblemTools): Promise<Reference> {
  const { reference: source, folder, check, examples } = code.problem;
  if (examples && (check.kind !== 'interactor' || source !== undefined)) return solutionReference(code);
  // An interactor needs no answer, so it need not have a reference.
  if (source === undefined && check.kind === 'interactor')
    return { key: '', answer: () => Promise.resolve(Buffer.alloc(0)) };
  if (source === undefined) throw new JudgeError(`${displayPath(folder)}: it has no reference solution`);
  if (!code.isModule(source)) return programReference(code, await code.tool(source));
  const [module, format] = await Promise.all([code.bundle(source), code.format()]);
  return {
    key: digest(module.key, format?.key),
    answer: async (input, name) =>
      Buffer.from(
        await code.thread.call(
          { source, occasion: `on test ${name}` },
          'answer',
          module,
          format,
          contentToString(input),
        ),
      ),
  };
}
