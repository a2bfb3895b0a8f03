import type { Writable } from 'node:stream';
import { execa } from 'execa';
import { JudgeError } from '../base/errors.js';
import type { Scratch } from '../base/scratch.js';
import * as protocol from './protocol.js';
import type { Job, Launch, Run } from './run.js';

/** A submission gets threads only. A tool, such as a compiler, also gets child processes. See forks.ts for `forking`. */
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
  readonly #signal: (name: NodeJS.Signals) => void;
  readonly #ended: Promise<void>;
  readonly #requests: Request[] = [];
  #greet: ((layers: protocol.Layers | Error) => void) | undefined;
  #failure: Error | undefined;
  #granted: Launch | undefined;
  #command: Buffer = Buffer.alloc(0);
  #received: Buffer[] = [];
  #missingBytes = protocol.GREETING_BYTES;

  constructor(binary: string, policy: Policy, scratch: Scratch) {
    this.#folder = scratch.name('supervisor');
    this.layers = new Promise((resolve) => (this.#greet = resolve));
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
    this.#signal = (name) => child.kill(name);
    child.stdout.on('data', (chunk: Buffer) => {
      this.#receive(chunk);
    });
    this.#ended = child.then(({ exitCode, stderr, shortMessage }) => {
      const cause =
        exitCode === EXIT_NO_SANDBOX
          ? `There is no sandbox here, because ${stderr}. For programs that you trust, --no-sandbox keeps the limits.`
          : `The supervisor stopped: ${stderr || (shortMessage ?? 'it gave no reason')}`;
      this.#fail(this.#failure?.message ?? cause);
    });
  }

  get pending(): number {
    return this.#requests.length;
  }

  /** Sends the runs in one write; their replies may come in one too. */
  send(requests: readonly Request[]): void {
    const messages = this.#encodeAll(requests);
    this.#requests.push(...requests);
    if (this.#failure) this.#fail(this.#failure.message);
    else this.#stdin.write(Buffer.concat(messages));
  }

  /** Kills the run in progress, drops the others, and removes the whole scratch folder. */
  close(): Promise<void> {
    this.#failure ??= new JudgeError('judging was ended');
    this.#stdin.destroy();
    return this.#ended;
  }

  /** As `close`, but the rest of the scratch folder stays. */
  dismiss(): Promise<void> {
    this.#fail('the run was cancelled');
    this.#signal('SIGUSR1');
    return this.#ended;
  }

  #encodeAll(requests: readonly Request[]): Buffer[] {
    try {
      return requests.flatMap(({ job }, index) => this.#encode(job, index < requests.length - 1));
    } catch (error) {
      // These grants are never sent, and the next run must not go out under older ones.
      this.#granted = undefined;
      throw error;
    }
  }

  #encode(job: Job, moreFollow: boolean): Buffer[] {
    if (job.launch === this.#granted) return protocol.encodeRun(job, this.#command, moreFollow);
    this.#command = protocol.encodeCommand(job.launch);
    this.#granted = job.launch;
    return [...protocol.encodeGrants(job.launch), ...protocol.encodeRun(job, this.#command, moreFollow)];
  }

  #receive(chunk: Buffer): void {
    this.#received.push(chunk);
    this.#missingBytes -= chunk.length;
    if (this.#missingBytes > 0) return;
    let bytes = this.#received.length === 1 ? chunk : Buffer.concat(this.#received);
    if (this.#greet) {
      this.#greet(protocol.decodeGreeting(bytes));
      this.#greet = undefined;
      bytes = bytes.subarray(protocol.GREETING_BYTES);
    }
    for (;;) {
      const length =
        bytes.length < protocol.REPLY_HEADER_BYTES ? protocol.REPLY_HEADER_BYTES : protocol.replyLength(bytes);
      this.#missingBytes = length - bytes.length;
      if (this.#missingBytes > 0) break;
      const request = this.#requests.shift();
      request?.settle(protocol.decodeReply(bytes.subarray(0, length), request.job, this.#folder));
      bytes = bytes.subarray(length);
    }
    this.#received = bytes.length > 0 ? [bytes] : [];
  }

  #fail(message: string): void {
    this.#failure = new JudgeError(message);
    this.#greet?.(this.#failure);
    for (const request of this.#requests.splice(0)) request.settle(this.#failure);
  }
}
