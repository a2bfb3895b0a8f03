/** Runs one submission on one test, has its output checked, and returns the facts. It reads from top to bottom. */
import { readdirSync } from 'node:fs';
import { type Content, EMPTY, saveContent } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { KIB } from '../base/limits.js';
import { discard, type Scratch } from '../base/scratch.js';
import { type Message, msg } from '../i18n/message.js';
import type { FileIo, InteractiveIo } from '../problem/check.js';
import { addArguments } from '../program/launch.js';
import { launchIn, listFolderFiles, prepareWorkingDirectory, takeWrittenFile } from '../program/working-directory.js';
import type { JobQueue } from '../sandbox/job-queue.js';
import type { Launch, Pipes, Run } from '../sandbox/run.js';
import { NEXT_PASS } from '../tools/protocols/icpc.js';
import { LOG_NAME } from '../tools/protocols/testlib.js';
import type { Transcript } from '../tools/thread/transcript.js';
import { createFeedbackFolder } from './check/check-directory.js';
import type { CheckContext } from './check/context.js';
import type { Facts, Usage } from './facts.js';
import type { Interaction } from './interaction/interaction.js';
import type { TaskType } from './task-type.js';
import { findFailure, type Rules } from './verdict.js';

/** Room for the entries of the files that a submission writes. The supervisor counts each as at least a block. */
const SPARE_FILE_BYTES = 60 * KIB;
/** A larger output waits for its checker program on disk. */
const MAX_HELD_BYTES = 64 * KIB;

/** The context for running one submission on one test. */
export interface RunContext extends CheckContext {
  readonly taskType: TaskType;
  readonly launch: Launch;
  readonly rules: Rules;
  readonly queue: JobQueue;
  readonly scratch: Scratch;
  readonly isAlone: boolean;
  readonly skipsCheck?: boolean | undefined;
  /** Given if the dialogue is to be recorded. */
  readonly createTranscript?: (() => Transcript) | undefined;
}

export function execute(context: RunContext): Promise<Facts> {
  const { maxPasses } = context.taskType.io;
  return maxPasses === undefined ? runAndCheck(context) : runPasses(context, maxPasses);
}

/** Runs the submission again for as long as the validator leaves it a new input. */
async function runPasses(context: RunContext, maxPasses: number): Promise<Facts> {
  const { scratch, rules } = context;
  const feedback = createFeedbackFolder(scratch);
  let nextInput: Content | undefined;
  let peak: Usage = { cpuMs: 0, wallMs: 0, memoryKb: 0 };
  try {
    for (let number = 1; ; number++) {
      const test = { ...context.test, input: nextInput ?? context.test.input };
      const facts = await runAndCheck({ ...context, test, feedback });
      peak = findPeak(peak, facts.run);
      if (nextInput) scratch.release(nextInput);
      nextInput = takeWrittenFile(feedback, NEXT_PASS, scratch);
      if (!nextInput || number === maxPasses || findFailure(facts, rules))
        return { ...facts, pass: { number, requestsNext: nextInput !== undefined, peak } };
      scratch.release(facts.run.output);
    }
  } finally {
    if (nextInput) scratch.release(nextInput);
    discard(feedback);
  }
}

async function runAndCheck(context: RunContext): Promise<Facts> {
  const { io, check, checker } = context.taskType;
  let facts: Facts;
  if (io.kind === 'interactive') facts = await runInteractive(context, io);
  else if (io.kind === 'files') facts = await runOnFiles(context, io);
  else facts = { run: await runProgram(context, context.test.input) };
  if (check.kind === 'none' || context.skipsCheck || findFailure(facts, context.rules)) return facts;

  if (check.kind === 'program') facts = { ...facts, run: spillOutput(facts.run, context.scratch) };
  try {
    facts.checker = await checker(context, facts.run.output);
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    facts.checker = { fault: error.message };
  }
  return facts;
}

async function runInteractive(context: RunContext, { interactor: code }: InteractiveIo): Promise<Facts> {
  const { test, resources, signal, rules, scratch, taskType } = context;
  const logFolder = 'protocol' in code && code.protocol === 'testlib' ? createFeedbackFolder(scratch) : undefined;
  const feedback = logFolder ?? context.feedback;
  const transcript = context.createTranscript?.();
  try {
    const { run, interactor } = await (taskType.interaction as Interaction).run(
      { test, resources, signal, feedback, wallMs: rules.limits.wallMs, outputBytes: rules.outputBytes },
      (pipes, onStart) => runProgram(context, pipes, onStart),
      transcript,
    );
    const log = logFolder === undefined ? undefined : takeWrittenFile(logFolder, LOG_NAME, scratch);
    return { run: { ...run, output: log ?? EMPTY }, interactor, transcript };
  } finally {
    if (logFolder !== undefined) discard(logFolder);
  }
}

/** The submission reads and writes named files, as olympiads ask, in a folder that no other run sees. */
async function runOnFiles(context: RunContext, io: FileIo): Promise<Facts> {
  const { test, rules, scratch } = context;
  const files = listTestFiles(context);
  if (io.input !== undefined) files.set(io.input, test.input);
  const directory = prepareWorkingDirectory(scratch.name('run'), files);
  try {
    const launch = launchIn(context.launch, directory, rules.outputBytes + SPARE_FILE_BYTES);
    const run = await queueRun(context, launch, io.input === undefined ? test.input : EMPTY);
    if (io.output === undefined) return { run };
    scratch.release(run.output);
    const output = takeWrittenFile(directory.path, io.output, scratch);
    if (output) return { run: { ...run, output, outputLength: Math.max(run.outputLength, output.length) } };
    const written = readdirSync(directory.path).filter((name) => !files.has(name));
    return { run: { ...run, output: EMPTY }, missingOutput: describeMissingOutput(io.output, written, run) };
  } finally {
    discard(directory.path);
  }
}

/** Runs the submission on its standard streams. It gets a folder of its own only if it needs one. */
function runProgram(context: RunContext, input: Content | Pipes, onStart?: () => void): Promise<Run> {
  return needsFolder(context)
    ? runInFolder(context, input, onStart)
    : queueRun(context, context.launch, input, onStart);
}

async function runInFolder(context: RunContext, input: Content | Pipes, onStart?: () => void): Promise<Run> {
  const writableBytes = context.taskType.io.mayWriteFiles ? context.rules.outputBytes : 0;
  const directory = prepareWorkingDirectory(context.scratch.name('run'), listTestFiles(context));
  try {
    const run = await queueRun(context, launchIn(context.launch, directory, writableBytes), input, onStart);
    // The output limit is on the streams and the files together.
    return { ...run, outputLength: run.outputLength + Math.max(0, run.folderBytes - directory.bytes) };
  } finally {
    discard(directory.path);
  }
}

function queueRun(context: RunContext, base: Launch, input: Content | Pipes, onStart?: () => void): Promise<Run> {
  const { test, rules, queue, signal, isAlone } = context;
  let launch = addArguments(base, test.settings?.arguments);
  if ('stdin' in input) launch = { ...launch, readable: [...launch.readable, input.stdin], writable: [input.stdout] };
  return queue.run({ launch, input, outputBytes: rules.outputBytes }, { signal, isAlone, onStart });
}

function needsFolder({ taskType, test }: RunContext): boolean {
  return taskType.io.mayWriteFiles === true || test.settings?.files !== undefined;
}

/** In a folder of its own, a package's submission finds its own files and the test's. */
function listTestFiles(context: RunContext): Map<string, Content> {
  const folders = needsFolder(context) ? [context.launch.folder, context.test.settings?.files ?? []].flat() : [];
  return new Map(folders.flatMap((folder) => [...listFolderFiles(folder)]));
}

function describeMissingOutput(name: string, written: readonly string[], { outputLength }: Run): Message {
  if (written.includes(name)) return msg("the program's {name} is not a regular file", { name });
  if (written.length > 0)
    return msg('the program wrote no {name}, but it wrote {others}', { name, others: written.slice(0, 3).join(', ') });
  return msg(
    outputLength > 0
      ? 'the program wrote no {name}, and what it printed to stdout does not count'
      : 'the program wrote no {name}',
    { name },
  );
}

function spillOutput(run: Run, scratch: Scratch): Run {
  if (!Buffer.isBuffer(run.output) || run.output.length <= MAX_HELD_BYTES) return run;
  const output = { path: scratch.name('output'), length: run.output.length };
  saveContent(run.output, output.path);
  // The two streams share one buffer, which a copy of stderr lets go of.
  return { ...run, output, stderr: Buffer.from(run.stderr) };
}

function findPeak(a: Usage, b: Usage): Usage {
  return {
    cpuMs: Math.max(a.cpuMs, b.cpuMs),
    wallMs: Math.max(a.wallMs, b.wallMs),
    memoryKb: Math.max(a.memoryKb, b.memoryKb),
  };
}
