import { type Content, textOf } from '../../content.js';
import { JudgeError } from '../../errors.js';
import { shown } from '../../paths.js';
import { digest } from '../../program/cache.js';
import { isModule } from '../own-folder.js';
import type { GeneratorFile } from '../problem.js';
import { cleaned } from '../test-file.js';
import type { Bundle } from './bundle.js';
import type { ProblemCode } from './problem-code.js';
import type { Tool } from './tool.js';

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

async function moduleGenerator(code: ProblemCode, file: GeneratorFile): Promise<Generator> {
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

export function programGenerator(code: ProblemCode, tool: Tool, format: Bundle | undefined, seeds = 0): Generator {
  const path = tool.source;
  return {
    key: digest(tool.key, seeds, format?.key),
    plan: () => Promise.resolve(Array.from({ length: seeds }, (_, index) => ({ name: String(index + 1) }))),
    async make(seed) {
      const occasion = `seed ${seed}`;
      const input = cleaned(await tool.output(Buffer.alloc(0), [seed], occasion), code.workspace.cache.scratch);
      if (input.length === 0) throw new JudgeError(`${shown(path)}: it printed nothing (${occasion})`);
      const fault =
        format && (await code.thread.call({ source: format.source, occasion }, 'faultInInput', format, textOf(input)));
      if (fault === undefined) return input;
      throw new JudgeError(`${shown(path)}: it made an input that breaks the format at ${fault} (${occasion})`);
    },
  };
}

export async function generatorOf(code: ProblemCode, file: GeneratorFile): Promise<Generator> {
  if (isModule(file.path)) return moduleGenerator(code, file);
  const [tool, format] = await Promise.all([code.tool(file.path), code.format()]);
  return programGenerator(code, tool, format, file.seeds);
}
