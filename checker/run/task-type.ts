import type { Check, Io } from '../problem/check.js';
import type { Problem } from '../problem/problem.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Checker, openChecker } from './check/checker.js';
import { Interaction } from './interaction/interaction.js';

/** A problem's interactor and checker, built. One serves all the submissions to the problem. */
export interface TaskType {
  readonly tools: ProblemTools;
  readonly io: Io;
  readonly check: Check;
  /** Only in an interactive problem. */
  readonly interaction: Interaction | undefined;
  readonly checker: Checker;
}

/** Throws a `JudgeError` if the problem's code does not build. */
export async function openTaskType(
  tools: ProblemTools,
  { io, check }: Pick<Problem, 'io' | 'check'> = tools.problem,
): Promise<TaskType> {
  const [interaction, checker] = await Promise.all([
    io.kind === 'interactive' ? Interaction.open(tools, io.interactor) : undefined,
    openChecker(tools, check),
  ]);
  return { tools, io, check, interaction, checker };
}
