import { rmSync, writeFileSync } from 'node:fs';
import type { ProgramCheck } from '../check/program-checker.js';
import type { Interactor } from './interactor.js';

/** A state file's text for a party that is computing. */
const RUNNABLE = ') R';

/** A program whose stdin and stdout are the submission's stdout and stdin. */
export function programInteractor(program: ProgramCheck, wallMs: number): Interactor {
  return {
    async talk(test, { toSubmission, fromSubmission }, _outputBytes, states) {
      const pipes = {
        stdin: fromSubmission.path,
        stdout: toSubmission.path,
        ownState: states.interactor,
        peerState: states.submission,
      };
      // The submission is not charged for the time that the interactor waits to start.
      writeFileSync(states.interactor, RUNNABLE);
      try {
        const { rejection, points, feedback } = await program.judge(test, { pipes, wallMs });
        return { rejection, points, feedback };
      } finally {
        rmSync(states.interactor, { force: true });
      }
    },
  };
}
