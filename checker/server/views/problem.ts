import type { ProblemSummary, Standing } from '../api/index.js';
import type { ServedProblem } from '../library/library.js';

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
    memoryLimit: problem.limits.memoryMib,
    interactive: problem.io.kind === 'interactive',
  };
}
