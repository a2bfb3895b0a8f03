/** What a judging process can be asked to do. */
import { errorMessage, UsageError } from '../../base/errors.js';
import { deriveTimeLimit } from '../../judge/time-limit.js';
import type { Problem } from '../../problem/problem.js';
import { withWorkspace } from '../../program/workspace.js';
import { loadProblem } from '../../readers/load.js';
import { type CollectedTest, collectTests } from '../../testset/collect-tests.js';
import { ProblemTools } from '../../tools/problem-tools.js';
import { executeRequest } from './execute.js';
import { listModules, loadCopy } from './problem-files.js';
import type { ProblemLocation, TaskOptions } from './request.js';

/** Loads a problem, checks that its TypeScript finds all that it imports, and derives its time limit if it gives none. */
async function loadWithTimeLimit(path: string, options: TaskOptions): Promise<Problem> {
  const problem = await loadProblem(path);
  return withWorkspace(options, [problem.folder], async (workspace) => {
    const code = new ProblemTools(workspace, problem);
    await Promise.all(listModules(problem).map((module) => code.bundle(module))).catch((error: unknown) => {
      throw new UsageError(
        `${errorMessage(error)}\nOn a server, all that a problem imports must be in its folder, or linked there.`,
      );
    });
    return (await deriveTimeLimit(code, () => undefined)).problem;
  }).catch((error: unknown) => {
    // Replace the path of the unpacked copy in the cache, which would mean nothing to the setter.
    throw new UsageError(errorMessage(error).replaceAll(problem.folder, () => path));
  });
}

/** Generates the tests that are not in the cache yet. */
async function generateTests(location: ProblemLocation, options: TaskOptions): Promise<CollectedTest[]> {
  const problem = await loadCopy(location);
  return withWorkspace({ ...options, jobs: 1 }, [problem.folder], (workspace) =>
    collectTests(new ProblemTools(workspace, problem), {}),
  );
}

export const JUDGING_TASKS = {
  judge: executeRequest,
  load: (path: string) => loadProblem(path),
  loadWithTimeLimit,
  generateTests,
};

export type JudgingTasks = typeof JUDGING_TASKS;
