import { type Content, contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { normalizeText } from '../base/test-file.js';
import { digest } from '../cache/cache.js';
import type { GeneratorFile } from '../problem/tests.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Bundle } from '../tools/thread/modules.js';
import type { PlannedTest } from '../tools/thread/operations.js';
import type { Tool } from '../tools/tool.js';

/** One file of generators, whether a module or a program. */
export interface Generator {
  /** Changes when its tests might. */
  readonly key: string;
  plan(): Promise<PlannedTest[]>;
  /** Returns the test's input, which is valid by the problem's format. */
  generate(name: string, signal?: AbortSignal): Promise<Content>;
}

export async function openGenerator(tools: ProblemTools, file: GeneratorFile): Promise<Generator> {
  if (file.kind === 'module') return openModuleGenerator(tools, file);
  const [tool, format] = await Promise.all([tools.program(file.path), tools.format()]);
  return createProgramGenerator(tools, tool, format, file);
}

/** A test's name is that of one of the calls, or else the seed that the program gets as its argument. */
export function createProgramGenerator(
  tools: ProblemTools,
  tool: Tool,
  format?: Bundle,
  { seeds, calls }: Pick<GeneratorFile, 'seeds' | 'calls'> = { seeds: 0 },
): Generator {
  const argumentsByName = new Map(calls?.map((call) => [call.name, call.arguments]));
  const names = calls?.map(({ name }) => name) ?? Array.from({ length: seeds }, (_, index) => String(index + 1));
  return {
    key: digest(tool.key, calls ?? seeds, format?.key),
    plan: () => Promise.resolve(names.map((name) => ({ name }))),
    async generate(name, signal) {
      const args = argumentsByName.get(name) ?? [name];
      const context = calls ? `arguments "${args.join(' ')}"` : `seed ${name}`;
      const input = normalizeText(await tool.run({ args, context, signal }), tools.workspace.cache.scratch);
      const source = displayPath(tool.source);
      if (input.length === 0) throw new JudgeError(`${source}: it printed nothing (${context})`);
      if (!format) return input;
      const caller = { source: format.source, context };
      const fault = await tools.thread.call(caller, 'validateInput', format, contentToString(input));
      if (fault === undefined) return input;
      throw new JudgeError(`${source}: it made an input that breaks the format at ${fault} (${context})`);
    },
  };
}

async function openModuleGenerator(tools: ProblemTools, file: GeneratorFile): Promise<Generator> {
  const source = file.path;
  const [module, format] = await Promise.all([tools.bundle(source), tools.format()]);
  return {
    key: digest(module.key, format?.key),
    plan: () => tools.thread.call({ source }, 'planTests', module),
    async generate(name) {
      const caller = { source, context: `test ${file.name}/${name}` };
      return Buffer.from(await tools.thread.call(caller, 'makeTest', module, format, name));
    },
  };
}
