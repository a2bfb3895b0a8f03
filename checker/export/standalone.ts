/** Runs a problem's modules as ICPC validators, on another judge. It is bundled into each package that has one. */
import { Console } from 'node:console';
import { closeSync, readFileSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { systemErrorCode } from '../base/errors.js';
import { ACCEPTED, REJECTED } from '../tools/protocols/icpc.js';
import { type Exports, registerModule } from '../tools/thread/modules.js';
import * as operations from '../tools/thread/operations.js';
import type { Calls } from '../tools/thread/pipe-dialogue.js';

const STDIN = 0;
const STDOUT = 1;

/**
 * Most judges close a submission's input only when the interactor exits, so a submission that reads to the end would
 * wait forever. After a correct interaction, the interactor therefore waits only this long for extra output.
 */
const TRAILING_OUTPUT_WAIT_MS = 500;

// Stdout may be the submission's input, so a setter's debugging goes to stderr.
globalThis.console = new Console(process.stderr);

const [inputPath = '', answerPath = '', feedbackFolder = ''] = process.argv.slice(2);

function readFileText(file: string | number): string {
  return readFileSync(file, 'utf8');
}

function exitWithVerdict(rejection: string | undefined, messageFile: string | number): never {
  if (rejection !== undefined) writeFileSync(messageFile, `${rejection}\n`);
  process.exit(rejection === undefined ? ACCEPTED : REJECTED);
}

/** With the argument subtask=NAME, the input must also meet that subtask's condition. */
export async function validate(format: Exports, conditions: readonly [name: string, where: string][]): Promise<void> {
  const where = conditions.find(([name]) => process.argv.includes(`subtask=${name}`))?.[1];
  const bundle = { ...registerModule('input.ts', format), where };
  exitWithVerdict(await operations.validateInput(bundle, readFileText(STDIN)), STDOUT);
}

export async function check(module: Exports, format: Exports | undefined): Promise<void> {
  const texts = { input: readFileText(inputPath), answer: readFileText(answerPath), output: readFileText(STDIN) };
  const rejection = await operations.check(
    registerModule('check.ts', module),
    format && registerModule('input.ts', format),
    texts,
  );
  exitWithVerdict(rejection, join(feedbackFolder, 'judgemessage.txt'));
}

let deadline = Infinity;

/**
 * Retries a call on a non-blocking pipe. Returns `fallback` at the deadline, or if the submission has closed its end.
 */
function retryUntilDeadline(call: () => number, fallback: number): number {
  while (performance.now() < deadline) {
    try {
      return call();
    } catch (error) {
      if (systemErrorCode(error) === 'EPIPE') break;
      if (systemErrorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return fallback;
}

const CALLS: Calls = {
  readSync: (fd, chunk) => retryUntilDeadline(() => readSync(fd, chunk), 0),
  writeSync: (fd, bytes, offset) => retryUntilDeadline(() => writeSync(fd, bytes, offset), bytes.length - offset),
};

async function checkTrailingOutput(): Promise<string | undefined> {
  // Opening stdin as a stream makes it non-blocking.
  process.stdin.pause();
  closeSync(STDOUT);
  deadline = performance.now() + TRAILING_OUTPUT_WAIT_MS;
  return (await operations.readToEnd()).rejection;
}

export async function interact(module: Exports, format: Exports | undefined): Promise<void> {
  const ends = { reader: STDIN, writer: STDOUT, outputBytes: Infinity };
  const modules = [registerModule('interact.ts', module), format && registerModule('input.ts', format)] as const;
  const { rejection } = await operations.interact(...modules, readFileText(inputPath), ends, CALLS);
  exitWithVerdict(rejection ?? (await checkTrailingOutput()), join(feedbackFolder, 'judgemessage.txt'));
}
