import { StringDecoder } from 'node:string_decoder';
import { execa } from 'execa';
import { JudgeError } from '../../base/errors.js';
import { ResourcePool } from '../../base/resource-pool.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import type { InteractorFile } from '../../problem/problem.js';
import type { Run } from '../../sandbox/run.js';
import type { Attempt, Examiner, Turn } from '../execute.js';
import { ProgramCheck } from '../check/program-checker.js';
import { type Ruling, ruleOnDialogue } from './ruling.js';
import type { Interactor, Line, States } from './interactor.js';
import { moduleInteractor } from './module-interactor.js';
import { Pipe } from './pipe.js';
import { programInteractor } from './program-interactor.js';
import { Transcript } from '../../tools/thread/transcript.js';

/** What one dialogue at a time needs: an interactor, and two named pipes for each party. */
interface Lane {
  readonly interactor: Interactor;
  readonly paths: readonly [string, string, string, string];
}

function lineOver(toSubmission: string, fromSubmission: string): Line {
  return { toSubmission: new Pipe(toSubmission), fromSubmission: new Pipe(fromSubmission) };
}

/** Puts the judge between the two parties, to hear them. That is too slow for a run that counts. */
function relayed(near: Line, { paths }: Lane, transcript: Transcript): Line {
  const far = lineOver(paths[2], paths[3]);
  const listener = (speaker: 'program' | 'judge'): ((chunk: Buffer) => void) => {
    const decoder = new StringDecoder();
    return (chunk) => transcript.add(speaker, decoder.write(chunk));
  };
  near.fromSubmission.forward(far.fromSubmission, listener('program'));
  far.toSubmission.forward(near.toSubmission, listener('judge'));
  return far;
}

async function newLane(code: ProblemTools, file: InteractorFile, wallMs: number): Promise<Lane> {
  const name = (): string => code.workspace.cache.scratch.name('pipe');
  const paths = [name(), name(), name(), name()] as const;
  const { failed, shortMessage = '' } = await execa('mkfifo', paths, { reject: false });
  if (failed) throw new JudgeError(`cannot make the pipes for a dialogue: ${shortMessage}`);
  const interactor = code.isModule(file.path)
    ? await moduleInteractor(code, file.path, wallMs)
    : programInteractor(await ProgramCheck.build(code, file), wallMs);
  return { interactor, paths };
}

/** Runs both parties to their ends. The interactor starts only when the submission does. */
async function converse(
  turn: Turn,
  interactor: Interactor,
  near: Line,
  far: Line,
  states: States,
): Promise<[Run, Ruling]> {
  let ruling: Promise<Ruling> | undefined;
  let submissionHasEnded = false;
  const talk = async (): Promise<Ruling> => {
    try {
      return {
        ...(await interactor.talk(turn.test(), far, turn.outputBytes(), states)),
        endedFirst: !submissionHasEnded,
      };
    } catch (fault) {
      return { fault };
    } finally {
      far.toSubmission.endWriting();
      far.fromSubmission.drain();
    }
  };
  const [stdin, stdout] = [near.toSubmission.path, near.fromSubmission.path];
  const run = await turn
    .run((launch) => {
      ruling = talk();
      return {
        launch: { ...launch, readable: [...launch.readable, stdin], writable: [stdout] },
        input: { stdin, stdout, ownState: states.submission, peerState: states.interactor },
      };
    })
    .finally(async () => {
      submissionHasEnded = true;
      near.fromSubmission.endWriting();
      near.toSubmission.drain();
      await ruling;
    });
  return [run, (await ruling) as Ruling];
}

export interface Interaction extends Examiner {
  /** As `attempt`, with all that is said added to the transcript. */
  record(turn: Turn, transcript: Transcript): Promise<Attempt>;
}

/** Examines submissions by having them talk to the problem's interactor. */
export async function interactionOf(code: ProblemTools, file: InteractorFile, wallMs: number): Promise<Interaction> {
  const { scratch } = code.workspace.cache;
  const lanes = new ResourcePool(code.workspace.submissions.size, () => newLane(code, file, wallMs));
  // A fault in the interactor's code is found before any test.
  await lanes.use(() => Promise.resolve());

  const attempt = (turn: Turn, transcript?: Transcript): Promise<Attempt> =>
    lanes.use(async (lane) => {
      const near = lineOver(lane.paths[0], lane.paths[1]);
      const far = transcript ? relayed(near, lane, transcript) : near;
      try {
        const { interactor } = lane;
        const states = {
          submission: scratch.name('state'),
          interactor: interactor.threadState ?? scratch.name('state'),
        };
        const [run, ruling] = await converse(turn, interactor, near, far, states);
        const dialogue = transcript?.toString() ?? ('dialogue' in ruling ? ruling.dialogue : undefined);
        const said = 'fault' in ruling ? {} : { points: ruling.points, feedback: ruling.feedback };
        return { run, failure: ruleOnDialogue(turn, run, ruling), dialogue, ...said };
      } finally {
        for (const { toSubmission, fromSubmission } of [near, far])
          for (const pipe of [toSubmission, fromSubmission]) pipe.close();
      }
    });
  return {
    isInteractive: true,
    attempt: (turn) => attempt(turn),
    record: attempt,
    ...(!code.isModule(file.path) && { overhear: (turn: Turn) => attempt(turn, new Transcript()) }),
  };
}
