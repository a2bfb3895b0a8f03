import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { JudgeError } from '../../errors.js';
import { installed } from '../../install.js';
import { SECOND } from '../time.js';
import type { Outcome, Progress } from './order.js';
import type { Assignment } from './work.js';

/** How long a process may take to give up its work before it is killed. */
const PATIENCE_MS = 2 * SECOND;

export type Instruction = Assignment | 'abort';
export type Answer = { progress: Progress } | { outcome: Outcome } | { failure: string };

/** Judges in another process, so that no generator, check or comparison can stall or crash the server. */
export class JudgeProcess {
  #child: ChildProcess | undefined;

  /** Rejects if the process throws or dies, or if `signal` ends the work. */
  judge(assignment: Assignment, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<Outcome> {
    const child = this.#started();
    let killer: NodeJS.Timeout | undefined;
    const abort = (): void => {
      child.send('abort');
      killer = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MS);
    };
    signal.addEventListener('abort', abort);
    return new Promise<Outcome>((resolve, reject) => {
      child.on('message', (answer: Answer) => {
        if ('progress' in answer) onProgress(answer.progress);
        else if ('outcome' in answer) resolve(answer.outcome);
        else reject(new JudgeError(answer.failure));
      });
      child.on('close', (status, cause) => reject(new JudgeError(`the judging process ended (${cause ?? status ?? ''})`)));
      child.send(assignment);
    }).finally(() => {
      clearTimeout(killer);
      signal.removeEventListener('abort', abort);
      child.removeAllListeners('message').removeAllListeners('close');
    });
  }

  async close(): Promise<void> {
    if (!this.#child?.connected) return;
    this.#child.disconnect();
    await once(this.#child, 'exit');
  }

  #started(): ChildProcess {
    if (this.#child?.connected) return this.#child;
    // In a group of its own, so that Ctrl-C reaches only the server and a run that it ends gets no verdict.
    this.#child = fork(installed('dist', 'judging.cjs'), { detached: true, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    // A failure to start it or to reach it is followed by 'close'.
    return this.#child.on('error', () => undefined);
  }
}
