import { type Content, contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { digest } from '../cache/cache.js';
import { isTypeScript } from '../readers/grundy/folder.js';
import type { GeneratorFile } from '../problem/problem.js';
import { normalizeText } from '../base/test-file.js';
import type { Bundle } from '../tools/bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Tool } from '../tools/tool.js';

export interface PlannedTest {
  readonly name: string;
  readonly catches?: string | undefined;
}

/** One file of generators, whether a module or a program. */
export interface Generator {
  /** Changes when its tests might. */
  readonly key: string;
  plan(): Promise<PlannedTest[]>;
  /** The test's input, which the problem's format has passed. */
  make(name: string): Promise<Content>;
}

async function moduleGenerator(code: ProblemTools, file: GeneratorFile): Promise<Generator> {
  const source = file.path;
  const [module, format] = await Promise.all([code.bundle(source), code.format()]);
  return {
    key: digest(module.key, format?.key),
    plan: () => code.thread.call({ source }, 'planTests', module),
    make: async (name) =>
      Buffer.from(
        await code.thread.call({ source, occasion: `test ${file.name}/${name}` }, 'makeTest', module, format, name),
      ),
  };
}

export function programGenerator(code: ProblemTools, tool: Tool, format: Bundle | undefined, seeds = 0): Generator {
  const path = tool.source;
  return {
    key: digest(tool.key, seeds, format?.key),
    plan: () => Promise.resolve(Array.from({ length: seeds }, (_, index) => ({ name: String(index + 1) }))),
    async make(seed) {
      const occasion = `seed ${seed}`;
      const input = normalizeText(await tool.output(Buffer.alloc(0), [seed], occasion), code.workspace.cache.scratch);
      if (input.length === 0) throw new JudgeError(`${displayPath(path)}: it printed nothing (${occasion})`);
      const fault =
        format &&
        (await code.thread.call({ source: format.source, occasion }, 'faultInInput', format, contentToString(input)));
      if (fault === undefined) return input;
      throw new JudgeError(`${displayPath(path)}: it made an input that breaks the format at ${fault} (${occasion})`);
    },
  };
}

export async function generatorOf(code: ProblemTools, file: GeneratorFile): Promise<Generator> {
  if (isTypeScript(file.path)) return moduleGenerator(code, file);
  const [tool, format] = await Promise.all([code.tool(file.path), code.format()]);
  return programGenerator(code, tool, format, file.seeds);
}
