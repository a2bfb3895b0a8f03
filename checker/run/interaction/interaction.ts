/** Connects a submission to the problem's interactor by named pipes, and runs both to their ends. */
import { StringDecoder } from 'node:string_decoder';
import { execa } from 'execa';
import { JudgeError, markHandled } from '../../base/errors.js';
import { ResourcePool } from '../../base/resource-pool.js';
import type { Scratch } from '../../base/scratch.js';
import type { InteractiveIo } from '../../problem/check.js';
import type { Pipes, Run } from '../../sandbox/run.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import type { InteractorResult } from '../../tools/protocols/protocol.js';
import type { Transcript } from '../../tools/thread/transcript.js';
import type { Connection, InteractionContext, Interactor, InteractorSession } from './interactor.js';
import { openModuleInteractor } from './module-interactor.js';
import { Pipe } from './pipe.js';
import { openProgramInteractor } from './program-interactor.js';

/** The paths of two named pipes, and of two more for when the judge relays between the sides. */
type PipePaths = readonly [string, string, string, string];

/** `endedFirst`: it ended while the submission was still running. */
export type InteractorOutcome = (InteractorResult & { readonly endedFirst: boolean }) | { readonly fault: string };

export interface InteractionResult {
  readonly run: Run;
  readonly interactor: InteractorOutcome;
}

/** Queues the submission's job on these pipes. */
type StartSubmission = (pipes: Pipes, onStart: () => void) => Promise<Run>;

async function createPipes(scratch: Scratch): Promise<PipePaths> {
  const name = (): string => scratch.name('pipe');
  const paths = [name(), name(), name(), name()] as const;
  const { failed, shortMessage = '' } = await execa('mkfifo', paths, { reject: false });
  if (failed) throw new JudgeError(`cannot make the pipes for a dialogue: ${shortMessage}`);
  return paths;
}

function connect(toSubmission: string, fromSubmission: string): Connection {
  return { toSubmission: new Pipe(toSubmission), fromSubmission: new Pipe(fromSubmission) };
}

/** Puts the judge between the two sides, and returns the interactor's. This is too slow for a run that is timed. */
function recordTranscript(submissionSide: Connection, paths: PipePaths, transcript: Transcript): Connection {
  const interactorSide = connect(paths[2], paths[3]);
  const record = (speaker: 'program' | 'judge'): ((chunk: Buffer) => void) => {
    const decoder = new StringDecoder();
    return (chunk) => transcript.add(speaker, decoder.write(chunk));
  };
  submissionSide.fromSubmission.forward(interactorSide.fromSubmission, record('program'));
  interactorSide.toSubmission.forward(submissionSide.toSubmission, record('judge'));
  return interactorSide;
}

/** The interactor starts only when the submission does, and the result waits for both. */
async function runBothSides(
  startSubmission: StartSubmission,
  session: InteractorSession,
  sides: { readonly submission: Connection; readonly interactor: Connection },
  submissionState: string,
): Promise<InteractionResult> {
  let submissionHasEnded = false;
  let outcome: Promise<InteractorOutcome> | undefined;
  const runInteractor = async (): Promise<InteractorOutcome> => {
    try {
      return { ...(await session.interact(sides.interactor, submissionState)), endedFirst: !submissionHasEnded };
    } catch (error) {
      if (error instanceof JudgeError) return { fault: error.message };
      throw error;
    } finally {
      sides.interactor.toSubmission.endWriting();
      sides.interactor.fromSubmission.drain();
    }
  };
  const { toSubmission, fromSubmission } = sides.submission;
  const pipes = {
    stdin: toSubmission.path,
    stdout: fromSubmission.path,
    ownState: submissionState,
    peerState: session.statePath,
  };
  const run = await startSubmission(pipes, () => {
    outcome = markHandled(runInteractor());
  }).finally(async () => {
    submissionHasEnded = true;
    fromSubmission.endWriting();
    toSubmission.drain();
    await outcome;
  });
  return { run, interactor: (await outcome) as InteractorOutcome };
}

/** A problem's interactor, with the pipes for as many dialogues as may run at once. */
export class Interaction {
  private constructor(
    private readonly interactor: Interactor,
    private readonly scratch: Scratch,
    private readonly pipes: ResourcePool<PipePaths>,
  ) {}

  static async open(tools: ProblemTools, code: InteractiveIo['interactor']): Promise<Interaction> {
    const { jobs, cache } = tools.workspace;
    const interactor =
      code.kind === 'module' ? await openModuleInteractor(tools, code.path) : await openProgramInteractor(tools, code);
    return new Interaction(interactor, cache.scratch, new ResourcePool(jobs, () => createPipes(cache.scratch)));
  }

  /** With a `transcript`, all that the two sides write is added to it. */
  run(
    context: InteractionContext,
    startSubmission: StartSubmission,
    transcript?: Transcript,
  ): Promise<InteractionResult> {
    return this.pipes.use(async (paths) => {
      const session = await this.interactor(context);
      const submission = connect(paths[0], paths[1]);
      const interactor = transcript ? recordTranscript(submission, paths, transcript) : submission;
      try {
        return await runBothSides(startSubmission, session, { submission, interactor }, this.scratch.name('state'));
      } finally {
        session.close?.();
        for (const { toSubmission, fromSubmission } of [submission, interactor]) {
          toSubmission.close();
          fromSubmission.close();
        }
      }
    });
  }
}
