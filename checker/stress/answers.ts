import type { Content } from '../base/content.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { needsFolder, runReference } from '../testset/program-reference.js';
import { referenceOf } from '../testset/reference.js';
import type { Tool } from '../tools/tool.js';
import { Forks } from '../program/python-forks.js';
import type { Runs } from '../sandbox/scheduler.js';

/** A brute force is slow by nature, so a tight limit of the problem's is not held against it. */
const LEAST_SECONDS = 2;

/** The reference's answer to an input, or undefined if that is too large for it. Throws a `JudgeError` if it fails. */
export type Answers = (input: Content, name: string) => Promise<Content | undefined>;

export interface Answering {
  readonly answers: Answers;
  /** Quicker answers, where it can be forked. */
  readonly forked?: { readonly forks: Forks; readonly answers: Answers } | undefined;
}

async function withinTimeLimit(code: ProblemTools, tool: Tool): Promise<Answering> {
  const { workspace, problem } = code;
  const cpuMs = Math.ceil(1000 * Math.max(problem.limits.timeSeconds, LEAST_SECONDS));
  const launch = { ...tool.launch, limits: { ...tool.launch.limits, cpuMs, wallMs: 4 * cpuMs } };
  const answersOn =
    (runs: Runs): Answers =>
    async (input, name) => {
      const run = await runReference(code, runs, launch, input);
      if (run.stop === 'cpu' || run.stop === 'wall' || run.stop === 'memory') return undefined;
      return tool.outputOf(run, `on test ${name}`);
    };
  const forks = needsFolder(problem) ? undefined : await Forks.of(workspace, launch, workspace.tools);
  return { answers: answersOn(workspace.tools), forked: forks && { forks, answers: answersOn(forks) } };
}

/** `program` takes the place of the problem's reference. It is never a module, whatever its language. */
export async function openReference(code: ProblemTools, program?: string): Promise<Answering> {
  if (program !== undefined && code.problem.check.kind !== 'interactor')
    return withinTimeLimit(code, await code.tool(program));
  const own = await referenceOf(code);
  return own.tool ? withinTimeLimit(code, own.tool) : { answers: (input, name) => own.answer(input, name) };
}
