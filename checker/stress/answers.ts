import { MOST } from '../bounds.js';
import type { Content } from '../content.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import { referenceOf } from '../problem/code/reference.js';
import type { Tool } from '../problem/code/tool.js';
import type { Limits } from '../problem/problem.js';
import { endedWell } from '../sandbox/describe.js';

/** A brute force is slow by nature, so a tight limit of the problem's is not held against it. */
const LEAST_SECONDS = 2;

/** The reference's answer to an input, or undefined if that is too large for it. Throws a `JudgeError` if it fails. */
export type Answers = (input: Content, name: string) => Promise<Content | undefined>;

function answersFrom(code: ProblemCode, tool: Tool, { timeSeconds }: Limits): Answers {
  const cpuMs = Math.ceil(1000 * Math.max(timeSeconds, LEAST_SECONDS));
  const launch = { ...tool.launch, limits: { ...tool.launch.limits, cpuMs, wallMs: 4 * cpuMs } };

  return async (input, name) => {
    const run = await code.workspace.tools.run(() => ({ launch, input, outputBytes: MOST.testBytes }));
    if (run.stop === 'cpu' || run.stop === 'wall' || run.stop === 'memory') return undefined;
    if (endedWell(run)) return run.output;
    throw tool.failure(run, `on test ${name}`);
  };
}

/** `program` takes the place of the problem's reference. It is never a module, whatever its language. */
export async function answersOf(code: ProblemCode, program?: string): Promise<Answers> {
  const { reference, limits, check } = code.problem;
  const path = program ?? (reference === undefined || code.isModule(reference) ? undefined : reference);
  if (path !== undefined && check.kind !== 'interactor') return answersFrom(code, await code.tool(path), limits);
  const own = await referenceOf(code);
  return (input, name) => own.answer(input, name);
}
