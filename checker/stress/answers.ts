import { ForkingQueue } from '../program/python-forks.js';
import { createProgramReference, openReference, type Reference } from '../testset/reference.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { ToolError } from '../tools/tool.js';

/** A brute force is slow by nature, so it gets at least this long, however tight the problem's limit is. */
const MIN_SECONDS = 2;

/** The problem's reference as a stress test runs it. */
export interface StressReference {
  readonly ordinary: Reference;
  /** Quicker, if it is a program that can be forked. */
  readonly forked?: { readonly queue: ForkingQueue; readonly reference: Reference } | undefined;
}

/** A program is held to the time limit, so that the search can move on to smaller inputs. */
export async function openStressReference(tools: ProblemTools, replacement?: string): Promise<StressReference> {
  const reference = await openReference(tools, replacement);
  if (!reference.tool) return { ordinary: reference };
  const { limits, io } = tools.problem;
  const cpuMs = Math.ceil(1000 * Math.max(limits.timeSeconds, MIN_SECONDS));
  const tool = reference.tool.withLimits({ cpuMs, wallMs: 4 * cpuMs });
  const needsFolder = io.kind === 'files' || io.mayWriteFiles;
  const queue = needsFolder
    ? undefined
    : await ForkingQueue.open(tools.workspace, tool.launch, tool.queue, tools.isUrgent);
  return {
    ordinary: createProgramReference(tools, tool),
    forked: queue && { queue, reference: createProgramReference(tools, tool.withQueue(queue)) },
  };
}

/** Whether a reference failed only because the input was too large for it. */
export function isTooLarge(error: unknown): boolean {
  return error instanceof ToolError && (error.stop === 'cpu' || error.stop === 'wall' || error.stop === 'memory');
}
