import { renameSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { execa } from 'execa';
import { CancelledError, errorMessage, JudgeError } from '../base/errors.js';
import type { Scratch } from '../base/scratch.js';
import * as protocol from './protocol.js';
import type { Job, Launch, Run } from './run.js';

/**
 * A submission may start threads only. A tool, such as a compiler, may also start processes. `forking` is for
 * program/python-forks.ts.
 */
export type Policy = 'unconfined' | 'submission' | 'tool' | 'forking';

const POLICIES: readonly Policy[] = ['unconfined', 'submission', 'tool', 'forking'];
const EXIT_NO_SANDBOX = 71;

export interface Request {
  readonly job: Job;
  readonly settle: (outcome: Run | Error) => void;
}

/** One supervisor process. It does its runs one at a time, in the order they were sent. */
export class Supervisor {
  /** Settles once the process is ready, or has failed to start. */
  readonly layers: Promise<protocol.Layers | Error>;
  readonly #folder: string;
  readonly #stdin: Writable;
  readonly #kill: (name: NodeJS.Signals) => void;
  readonly #ended: Promise<void>;
  readonly #requests: Request[] = [];
  #hasExited = false;
  #resolveLayers: ((layers: protocol.Layers | Error) => void) | undefined;
  #failure: Error | undefined;
  #granted: Launch | undefined;
  #command: Buffer = Buffer.alloc(0);
  #received: Buffer[] = [];
  #missingBytes = protocol.GREETING_BYTES;

  constructor(
    binary: string,
    policy: Policy,
    private readonly scratch: Scratch,
  ) {
    this.#folder = scratch.name('supervisor');
    this.layers = new Promise((resolve) => (this.#resolveLayers = resolve));
    const { GRUNDY_LANDLOCK_ABI, GRUNDY_NAMESPACES } = process.env;
    const settings = [String(POLICIES.indexOf(policy)), GRUNDY_LANDLOCK_ABI || '1000', GRUNDY_NAMESPACES || '1'];
    // Detached, so that Ctrl-C does not reach it: it cleans up when its stdin closes.
    const child = execa(binary, [...settings, scratch.path, this.#folder], {
      buffer: { stdout: false, stderr: true },
      detached: true,
      extendEnv: false,
      reject: false,
    });
    this.#stdin = child.stdin;
    this.#kill = (name) => child.kill(name);
    child.stdout.on('data', (chunk: Buffer) => {
      this.#receive(chunk);
    });
    this.#ended = child.then(({ exitCode, stderr, shortMessage }) => {
      const cause =
        exitCode === EXIT_NO_SANDBOX
          ? `There is no sandbox here, because ${stderr}. For programs that you trust, --no-sandbox keeps the limits.`
          : `The supervisor stopped: ${stderr || (shortMessage ?? 'it gave no reason')}`;
      this.#hasExited = true;
      this.#failPending((this.#failure ??= new JudgeError(cause)));
    });
  }

  get pending(): number {
    return this.#requests.length;
  }

  get isIdle(): boolean {
    return this.#requests.length === 0 && !this.#failure;
  }

  get hasExited(): boolean {
    return this.#hasExited;
  }

  /** Sends the runs in one write. Their replies may come in one too. */
  send(requests: readonly Request[]): void {
    let messages: Buffer[];
    try {
      messages = requests.flatMap(({ job }, index) => this.#encode(job, index < requests.length - 1));
    } catch (error) {
      // These grants were never sent, and the next run must not go out under older ones.
      this.#granted = undefined;
      for (const { settle } of requests) settle(error as Error);
      return;
    }
    this.#requests.push(...requests);
    if (!this.#failure) this.#stdin.write(Buffer.concat(messages));
    else if (this.#hasExited) this.#failPending(this.#failure);
  }

  /** Kills the run in progress, drops the others, and removes the whole scratch folder. */
  close(): Promise<void> {
    this.#failure ??= new CancelledError('judging was ended');
    this.#stdin.destroy();
    return this.#ended;
  }

  /** Like `close`, but removes only the supervisor's own folder. */
  dismiss(): Promise<void> {
    this.#failure ??= new CancelledError();
    this.#kill('SIGUSR1');
    return this.#ended;
  }

  #encode(job: Job, moreFollow: boolean): Buffer[] {
    if (job.launch === this.#granted) return protocol.encodeRun(job, this.#command, moreFollow);
    this.#command = protocol.encodeCommand(job.launch);
    this.#granted = job.launch;
    return [...protocol.encodeGrants(job.launch), ...protocol.encodeRun(job, this.#command, moreFollow)];
  }

  #receive(chunk: Buffer): void {
    if (this.#failure) return;
    this.#received.push(chunk);
    this.#missingBytes -= chunk.length;
    if (this.#missingBytes > 0) return;
    let bytes = this.#received.length === 1 ? chunk : Buffer.concat(this.#received);
    if (this.#resolveLayers) {
      this.#resolveLayers(protocol.decodeGreeting(bytes));
      this.#resolveLayers = undefined;
      bytes = bytes.subarray(protocol.GREETING_BYTES);
    }
    for (;;) {
      const length =
        bytes.length < protocol.REPLY_HEADER_BYTES ? protocol.REPLY_HEADER_BYTES : protocol.replyLength(bytes);
      this.#missingBytes = length - bytes.length;
      if (this.#missingBytes > 0) break;
      const request = this.#requests.shift();
      request?.settle(this.#keepOutput(protocol.decodeReply(bytes.subarray(0, length), request.job, this.#folder)));
      bytes = bytes.subarray(length);
    }
    this.#received = bytes.length > 0 ? [bytes] : [];
  }

  /** Moves a large output out of the supervisor's folder, which is removed if a later job is cancelled. */
  #keepOutput(outcome: Run | Error): Run | Error {
    if (outcome instanceof Error || Buffer.isBuffer(outcome.output)) return outcome;
    const path = this.scratch.name('output');
    try {
      renameSync(outcome.output.path, path);
    } catch (error) {
      return new JudgeError(`cannot keep a run's output: ${errorMessage(error)}`);
    }
    return { ...outcome, output: { path, length: outcome.output.length } };
  }

  #failPending(failure: Error): void {
    this.#resolveLayers?.(failure);
    for (const request of this.#requests.splice(0)) request.settle(failure);
  }
}
