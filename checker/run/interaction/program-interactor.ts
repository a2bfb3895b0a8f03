import { rmSync, writeFileSync } from 'node:fs';
import type { CheckerProgram } from '../../problem/check.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import { ProgramChecker } from '../check/program-checker.js';
import type { Interactor, InteractorSession } from './interactor.js';

/** What a state file holds while its process is computing. */
const RUNNABLE = ') R';

/** A program whose stdin and stdout are the submission's stdout and stdin. */
export async function openProgramInteractor(tools: ProblemTools, code: CheckerProgram): Promise<Interactor> {
  const program = await ProgramChecker.build(tools, code);
  return (context) => {
    const statePath = tools.workspace.cache.scratch.name('state');
    const interact: InteractorSession['interact'] = async ({ toSubmission, fromSubmission }, peerState) => {
      const pipes = { stdin: fromSubmission.path, stdout: toSubmission.path, ownState: statePath, peerState };
      // The submission is not charged for the time that the interactor waits to start.
      writeFileSync(statePath, RUNNABLE);
      try {
        return await program.check(context, { pipes, wallMs: context.wallMs });
      } finally {
        rmSync(statePath, { force: true });
      }
    };
    return Promise.resolve({ statePath, interact });
  };
}
