import type { ProgramCheck } from '../program-check.js';
import type { Interactor } from './interactor.js';

/** A program whose stdin and stdout are the submission's stdout and stdin. */
export function programInteractor(program: ProgramCheck, wallMs: number): Interactor {
  return async (test, { toSubmission, fromSubmission }) => {
    const pipes = { stdin: fromSubmission.path, stdout: toSubmission.path };
    const { run, ...judgement } = await program.judge(test, { pipes, wallMs });
    return { ...judgement, busyMs: run.cpuMs };
  };
}
