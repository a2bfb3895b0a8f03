import type { ProblemSummary, Standing } from '../api/index.js';
import { awaitsTimeLimit, type ServedProblem } from '../library/served-problem.js';

export function toProblemSummary(served: ServedProblem, standings: ReadonlyMap<string, Standing>): ProblemSummary {
  const { id, practice, source, problem } = served;
  return {
    id,
    practice,
    source,
    uploaded: source === 'upload',
    names: problem.names,
    standing: standings.get(id) ?? 'untried',
    timeLimit: problem.limits.timeSeconds,
    timeLimitPending: awaitsTimeLimit(problem) || undefined,
    memoryLimit: problem.limits.memoryMib,
    interactive: problem.io.kind === 'interactive',
  };
}
