/** A run that reads and writes named files, as olympiads ask, in a folder that no other run sees. */
import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { KIB } from '../base/limits.js';
import { type Content, saveContent } from '../base/content.js';
import type { FileIo } from '../problem/problem.js';
import type { Job, Launch, Run } from '../sandbox/run.js';
import { discard, type Scratch } from '../base/scratch.js';
import type { Attempt, Turn } from '../run/execute.js';

const NOTHING = Buffer.alloc(0);
/** The supervisor counts each file as at least a block. */
const SPARE_BYTES = 64 * KIB;

function jobIn(folder: string, launch: Launch, turn: Turn, files: FileIo): Omit<Job, 'outputBytes'> {
  const { input } = turn.test();
  mkdirSync(folder);
  if (files.input !== undefined) saveContent(input, join(folder, files.input));
  const diskBytes = (files.input === undefined ? 0 : input.length) + turn.outputBytes() + SPARE_BYTES;
  return {
    launch: { ...launch, folder, limits: { ...launch.limits, diskBytes } },
    input: files.input === undefined ? input : NOTHING,
  };
}

/** Moves the file out of the run's folder, unless it is missing or is a link, a FIFO or a folder. */
export function taken(path: string, scratch: Scratch): Content | undefined {
  const status = lstatSync(path, { throwIfNoEntry: false });
  if (!status?.isFile()) return undefined;
  const kept = scratch.name('output');
  renameSync(path, kept);
  // The run's umask may have made it unreadable.
  chmodSync(kept, 0o600);
  return { path: kept, length: status.size };
}

function whyMissing(name: string, folder: string, { input }: FileIo, { outputLength }: Run): string {
  const written = readdirSync(folder).filter((entry) => entry !== input);
  if (written.includes(name)) return `the program's ${name} is not a regular file`;
  if (written.length > 0) return `the program wrote no ${name}, but it wrote ${written.slice(0, 3).join(', ')}`;
  return `the program wrote no ${name}${outputLength > 0 ? ', and what it printed to stdout does not count' : ''}`;
}

function ending(turn: Turn, run: Run): Attempt {
  if (run.stop !== 'disk') return { run, failure: turn.failureOf(run) };
  // Its files share the output limit.
  const message = turn.failureOf({ ...run, stop: 'output' })?.message.replace('printed', 'wrote') ?? '';
  return { run, failure: { verdict: 'OLE', message } };
}

/** The run has the output file as its output. With no failure, that is still to be checked. */
export async function runOnFiles(turn: Turn, files: FileIo, scratch: Scratch): Promise<Attempt> {
  const folder = scratch.name('files');
  try {
    const run = await turn.run((launch) => jobIn(folder, launch, turn, files));
    if (files.output === undefined) return ending(turn, run);
    scratch.release(run.output);
    const written = taken(join(folder, files.output), scratch);
    const output = written ?? NOTHING;
    const attempt = ending(turn, { ...run, output, outputLength: Math.max(run.outputLength, output.length) });
    if (written || attempt.failure) return attempt;
    return { ...attempt, failure: { verdict: 'WA', message: whyMissing(files.output, folder, files, run) } };
  } finally {
    discard(folder);
  }
}
