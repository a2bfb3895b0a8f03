/** Encodes requests to the supervisor and decodes its replies. supervisor/main.c describes the protocol. */
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { JudgeError } from '../base/errors.js';
import { inheritedLimitError } from './inherited-limits.js';
import { type Grant, type Job, type Launch, type Run, STOPS } from './run.js';

const GRANT = 0;
const RUN_ON_BYTES = 1;
const RUN_ON_FILE = 2;
const RUN_ON_PIPES = 3;
const REQUEST_WORDS = 11;
const STOP_STARVED = STOPS.length;
const GRANT_LETTERS = { visible: 'v', hidden: 'h', links: 'l' } as const;

/** The index of each 32-bit word of `struct reply`. */
const REPLY = {
  startErrno: 0,
  stop: 1,
  exitStatus: 2,
  signal: 3,
  cpuUs: 4,
  wallUs: 5,
  memoryKb: 6,
  outputLength: 7,
  outputFile: 8,
  stderrLength: 9,
  inlineLength: 10,
  stderrTotal: 11,
  lowRlimit: 12,
  writeRefused: 13,
  folderBytes: 14,
} as const;

export const GREETING_BYTES = 12;
export const REPLY_HEADER_BYTES = 4 * Object.keys(REPLY).length;

/** The confinement layers that a supervisor reports in its greeting. */
export interface Layers {
  /** 0 when runs are not confined. */
  readonly landlockAbi: number;
  readonly namespaces: boolean;
  /** An inherited limit on the stack, where there is one that can't be raised. */
  readonly stackLimitKb?: number;
}

function encodeHeader(words: readonly number[]): Buffer {
  const bytes = Buffer.allocUnsafe(4 * REQUEST_WORDS);
  for (let index = 0; index < REQUEST_WORDS; index++) bytes.writeUInt32LE(words[index] ?? 0, 4 * index);
  return bytes;
}

function encodeStrings(list: readonly string[]): Buffer {
  if (list.some((text) => text.includes('\0'))) throw new JudgeError('a command or a path holds a NUL character');
  return Buffer.from(list.map((text) => `${text}\0`).join(''));
}

function encodeGrant(grant: Grant): string {
  return typeof grant === 'string' ? `r${grant}` : GRANT_LETTERS[grant.kind] + grant.path;
}

export function encodeGrants({ command, readable, writable = [], folder, limits }: Launch): Buffer[] {
  const text = encodeStrings([
    encodeGrant({ kind: 'links', path: command[0] ?? '' }),
    ...readable.map(encodeGrant),
    ...['/dev/null', ...writable].map((path) => `w${path}`),
    (limits.diskBytes > 0 ? 'w' : 'r') + folder,
  ]);
  return [encodeHeader([GRANT, ...Array<number>(REQUEST_WORDS - 2).fill(0), text.length]), text];
}

export function encodeCommand({ folder, command, environment }: Launch): Buffer {
  return encodeStrings([folder, ...command, ...Object.entries(environment).map((entry) => entry.join('='))]);
}

function encodeInput(input: Job['input']): [kind: number, payload: Buffer] {
  if (Buffer.isBuffer(input)) return [RUN_ON_BYTES, input];
  return 'path' in input
    ? [RUN_ON_FILE, Buffer.from(input.path)]
    : [RUN_ON_PIPES, encodeStrings([input.stdin, input.stdout, input.ownState, input.peerState])];
}

export function encodeRun({ launch, input, outputBytes }: Job, command: Buffer, moreFollow: boolean): Buffer[] {
  const { cpuMs, wallMs, memoryKb, threads, diskBytes } = launch.limits;
  const [kind, payload] = encodeInput(input);
  const words = [kind, Number(moreFollow), payload.length, outputBytes, cpuMs, wallMs, memoryKb, threads, diskBytes];
  return [encodeHeader([...words, launch.command.length, command.length]), command, payload];
}

export function decodeGreeting(bytes: Buffer): Layers {
  const stackLimitKb = bytes.readUInt32LE(8);
  return {
    landlockAbi: bytes.readUInt32LE(0),
    namespaces: bytes.readUInt32LE(4) !== 0,
    ...(stackLimitKb > 0 && { stackLimitKb }),
  };
}

/** The whole length of the reply that starts with this header. */
export function replyLength(bytes: Buffer): number {
  return REPLY_HEADER_BYTES + bytes.readUInt32LE(4 * REPLY.stderrLength) + bytes.readUInt32LE(4 * REPLY.inlineLength);
}

export function decodeReply(bytes: Buffer, { launch }: Job, supervisorFolder: string): Run | JudgeError {
  const word = (index: number): number => bytes.readUInt32LE(4 * index);
  if (word(REPLY.startErrno) !== 0) {
    const cause = getSystemErrorMap().get(-word(REPLY.startErrno))?.[1] ?? `error ${word(REPLY.startErrno)}`;
    return new JudgeError(`cannot start ${launch.command[0] ?? ''}: ${cause}`);
  }
  if (word(REPLY.stop) === STOP_STARVED)
    return new JudgeError(`the machine is too busy to judge: a run got only ${word(REPLY.cpuUs) / 1e6} s of CPU time`);
  const outputStart = REPLY_HEADER_BYTES + word(REPLY.stderrLength);
  const run: Run = {
    stop: STOPS[word(REPLY.stop)],
    exitStatus: word(REPLY.exitStatus),
    signal: word(REPLY.signal),
    cpuMs: word(REPLY.cpuUs) / 1000,
    wallMs: word(REPLY.wallUs) / 1000,
    memoryKb: word(REPLY.memoryKb),
    outputLength: word(REPLY.outputLength),
    stderrLength: word(REPLY.stderrTotal),
    writeRefused: word(REPLY.writeRefused) !== 0,
    folderBytes: word(REPLY.folderBytes),
    output:
      word(REPLY.outputFile) === 0
        ? bytes.subarray(outputStart)
        : { path: join(supervisorFolder, `output-${word(REPLY.outputFile)}`), length: word(REPLY.outputLength) },
    stderr: bytes.subarray(REPLY_HEADER_BYTES, outputStart),
  };
  return word(REPLY.lowRlimit) === 0 ? run : (inheritedLimitError(word(REPLY.lowRlimit), run) ?? run);
}
