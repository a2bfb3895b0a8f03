/** Runs a problem's modules as ICPC validators, on another judge. It is bundled into each package that has one. */
import { Console } from 'node:console';
import { closeSync, readFileSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { systemErrorCode } from '../base/errors.js';
import { ACCEPTED, REJECTED } from '../tools/protocols/icpc.js';
import { type Exports, provided } from '../tools/thread/modules.js';
import * as operations from '../tools/thread/operations.js';
import type { Calls } from '../tools/thread/pipe-dialogue.js';

const [STDIN, STDOUT] = [0, 1];

/**
 * Most judges end a submission's input only when the interactor exits, so one that reads to the end
 * would wait for ever. After a right dialogue, more output is therefore awaited only this long.
 */
const PATIENCE_MS = 500;

// Stdout may be the submission's input, so a setter's debugging goes to stderr.
globalThis.console = new Console(process.stderr);

const [inputPath = '', answerPath = '', feedback = ''] = process.argv.slice(2);

function textIn(file: string | number): string {
  return readFileSync(file, 'utf8');
}

function rule(rejection: string | undefined, messageFile: string | number): never {
  if (rejection !== undefined) writeFileSync(messageFile, `${rejection}\n`);
  process.exit(rejection === undefined ? ACCEPTED : REJECTED);
}

export async function validate(format: Exports): Promise<void> {
  rule(await operations.faultInInput(provided('input.ts', format), textIn(STDIN)), STDOUT);
}

export async function check(module: Exports, format: Exports | undefined): Promise<void> {
  const texts = { input: textIn(inputPath), answer: textIn(answerPath), output: textIn(STDIN) };
  const rejection = await operations.check(provided('check.ts', module), format && provided('input.ts', format), texts);
  rule(rejection, join(feedback, 'judgemessage.txt'));
}

let deadline = Infinity;

/** Repeats a call on a pipe that does not block, and gives `otherwise` for one that the submission has left. */
function patiently(call: () => number, otherwise: number): number {
  while (performance.now() < deadline) {
    try {
      return call();
    } catch (error) {
      if (systemErrorCode(error) === 'EPIPE') break;
      if (systemErrorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return otherwise;
}

const CALLS: Calls = {
  readSync: (end, chunk) => patiently(() => readSync(end, chunk), 0),
  writeSync: (end, bytes, at) => patiently(() => writeSync(end, bytes, at), bytes.length - at),
};

async function heardOut(): Promise<string | undefined> {
  // Opened as a stream, stdin no longer blocks.
  process.stdin.pause();
  closeSync(STDOUT);
  deadline = performance.now() + PATIENCE_MS;
  return (await operations.hearOut()).rejection;
}

export async function interact(module: Exports, format: Exports | undefined): Promise<void> {
  const ends = { reader: STDIN, writer: STDOUT, outputBytes: Infinity };
  const modules = [provided('interact.ts', module), format && provided('input.ts', format)] as const;
  const { rejection } = await operations.interact(...modules, textIn(inputPath), ends, CALLS);
  rule(rejection ?? (await heardOut()), join(feedback, 'judgemessage.txt'));
}
