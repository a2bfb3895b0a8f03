/** The reference as `stress` and the shrinker run it. */
import { mustBeAccepted } from '../problem/expectation.js';
import type { Problem } from '../problem/problem.js';
import { ForkingQueue } from '../program/python-forks.js';
import type { SourceFile } from '../program/source-file.js';
import { listSolutions } from '../readers/icpc/solutions.js';
import { buildAcceptedSolution } from '../run/solutions.js';
import { createProgramReference, openReference, type Reference } from '../testset/reference.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Tool, ToolError } from '../tools/tool.js';

/** A brute force is slow by nature, so it gets at least this long, however tight the problem's limit is. */
const MIN_SECONDS = 2;
/** The exit status with which a reference says that its input is invalid. */
const INVALID_INPUT = 77;

export interface StressReference {
  readonly ordinary: Reference;
  /** Quicker, if it is a program that can be forked. */
  readonly forked?: { readonly queue: ForkingQueue; readonly reference: Reference } | undefined;
  /** Given if it is one of the problem's accepted solutions. */
  readonly solution?: SourceFile | undefined;
}

/** Whether the problem itself has something to answer new inputs with. */
export function hasReference(problem: Problem): boolean {
  const { reference, origin, solutions = [] } = problem;
  return (
    reference !== undefined || (origin.format === 'grundy' ? listSolutions(problem) : solutions).some(mustBeAccepted)
  );
}

/** A program is held to the time limit, so that the search can move on to smaller inputs. */
export function limitReference({ problem }: ProblemTools, tool: Tool, ms = Infinity): Tool {
  const cpuMs = Math.ceil(Math.min(ms, 1000 * Math.max(problem.limits.timeSeconds, MIN_SECONDS)));
  return tool.withLimits({ cpuMs, wallMs: 4 * cpuMs });
}

/** Any accepted solution of an ICPC package will do, and a compiled one is quickest. A Polygon package names its own. */
async function chooseReference(
  tools: ProblemTools,
  replacement: string | undefined,
): Promise<{ reference: Reference; solution?: SourceFile } | undefined> {
  const { io, origin, reference } = tools.problem;
  const isNamed = replacement !== undefined || origin.format === 'polygon' || (origin.format !== 'icpc' && reference);
  if (isNamed || io.kind === 'interactive') return { reference: await openReference(tools, replacement) };
  if (!hasReference(tools.problem)) return undefined;
  const built = await buildAcceptedSolution(tools, true);
  if (!('program' in built)) return { reference: await openReference(tools) };
  return {
    reference: createProgramReference(tools, tools.toTool(built.file.path, built.program)),
    solution: built.file,
  };
}

/** `replacement` is a program that the user gave. Undefined if there is no reference at all. */
export async function openStressReference(
  tools: ProblemTools,
  replacement?: string,
): Promise<StressReference | undefined> {
  const { reference, solution } = (await chooseReference(tools, replacement)) ?? {};
  if (!reference?.tool) return reference && { ordinary: reference };
  const { io } = tools.problem;
  const tool = limitReference(tools, reference.tool);
  const needsFolder = io.kind === 'files' || io.mayWriteFiles;
  const queue = needsFolder
    ? undefined
    : await ForkingQueue.open(tools.workspace, tool.launch, tool.queue, tools.isUrgent);
  return {
    ordinary: createProgramReference(tools, tool),
    forked: queue && { queue, reference: createProgramReference(tools, tool.withQueue(queue)) },
    solution,
  };
}

/** Whether a reference failed only because the input was too large for it. */
export function isTooLarge(error: unknown): boolean {
  return error instanceof ToolError && (error.stop === 'cpu' || error.stop === 'wall' || error.stop === 'memory');
}

export function isRefusal(error: unknown): boolean {
  return error instanceof ToolError && error.exitStatus === INVALID_INPUT;
}
