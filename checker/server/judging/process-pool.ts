import { errorMessage } from '../../base/errors.js';
import type { JudgeReport } from '../api/index.js';
import { ExclusiveRuns } from './exclusive-runs.js';
import type { SandboxSettings } from './execute.js';
import { JudgeProcess } from './judge-process.js';
import type { JudgeRequest, ProblemLocation, Progress } from './request.js';

export interface AttemptOptions {
  readonly getLocation: () => ProblemLocation | Promise<ProblemLocation>;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

/** The judging processes of one machine. The pool grows to the peak number of concurrent judgings. */
export class JudgeProcessPool {
  readonly #idle: JudgeProcess[] = [];
  readonly #exclusiveRuns = new ExclusiveRuns();

  constructor(
    private readonly sandbox: SandboxSettings,
    private readonly jobs: number,
  ) {}

  /** Returns the final report. An aborted judging is always released without a verdict, even if it had finished. */
  async judge(request: JudgeRequest, { getLocation, signal, onProgress }: AttemptOptions): Promise<JudgeReport> {
    const judgeProcess = this.#idle.pop() ?? new JudgeProcess(this.sandbox, this.jobs);
    try {
      const location = await getLocation();
      const onWaiting = (): void => this.#exclusiveRuns.enqueue(judgeProcess);
      const outcome = await this.#exclusiveRuns.track(judgeProcess, () =>
        judgeProcess.judge(request, location, signal, { onProgress, onWaiting }),
      );
      return signal.aborted ? { type: 'release' } : { type: 'finish', outcome };
    } catch (error) {
      return signal.aborted ? { type: 'release' } : { type: 'fail', reason: errorMessage(error) };
    } finally {
      this.#idle.push(judgeProcess);
    }
  }

  /** Call this only after all judgings have ended. */
  async close(): Promise<void> {
    await Promise.all(this.#idle.map((judgeProcess) => judgeProcess.close()));
  }
}
