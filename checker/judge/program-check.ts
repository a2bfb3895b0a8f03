/** A check or an interactor that is a program, called as an ICPC output validator: `check INPUT ANSWER FEEDBACK/ < OUTPUT`. */
import { lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { KIB, MIB } from '../bounds.js';
import { type Content, headOf, saveContent } from '../content.js';
import type { Tool } from '../problem/code/tool.js';
import type { Job, Launch, Pipes, Run } from '../sandbox/run.js';
import { discard } from '../scratch.js';
import type { Workspace } from '../workspace.js';
import type { Case } from './check.js';

const ACCEPTED = 42;
const REJECTED = 43;
const MESSAGE_BYTES = KIB;
const STDOUT_BYTES = 8 * MIB;
const FEEDBACK_BYTES = 64 * MIB;

function launchIn(folder: string, { launch }: Tool, test: Case, words: readonly string[]): Launch {
  const [input, answer, feedback] = [join(folder, 'input'), join(folder, 'answer'), join(folder, 'feedback/')];
  mkdirSync(feedback, { recursive: true });
  saveContent(test.input, input);
  saveContent(test.answer, answer);
  return {
    ...launch,
    command: [...launch.command, input, answer, feedback, ...words],
    folder,
    limits: { ...launch.limits, diskBytes: FEEDBACK_BYTES + test.input.length + test.answer.length },
  };
}

function reasonOf(folder: string, run: Run): string {
  const path = join(folder, 'feedback', 'judgemessage.txt');
  const written = lstatSync(path, { throwIfNoEntry: false })?.isFile() ? [{ path, length: MESSAGE_BYTES }] : [];
  const said = [...written, run.stderr, run.output].map((content) => headOf(content, MESSAGE_BYTES).toString().trim());
  return said.find((text) => text !== '') ?? 'the check rejected the output';
}

/** An output to check, or the pipes to a submission that may run for `wallMs`. */
type Subject = { readonly output: Content } | { readonly pipes: Pipes; readonly wallMs: number };

function jobFor(launch: Launch, subject: Subject): Job {
  if ('output' in subject) return { launch, input: subject.output, outputBytes: STDOUT_BYTES };
  const { pipes, wallMs } = subject;
  const limits = { ...launch.limits, wallMs: launch.limits.wallMs + wallMs };
  return {
    launch: { ...launch, limits, readable: [...launch.readable, pipes.stdin], writable: [pipes.stdout] },
    input: pipes,
    outputBytes: STDOUT_BYTES,
  };
}

/** Throws a `JudgeError` unless the program accepts or rejects. */
export async function runValidator(
  workspace: Workspace,
  tool: Tool,
  words: readonly string[],
  test: Case,
  subject: Subject,
): Promise<{ readonly rejection: string | undefined; readonly run: Run }> {
  const folder = workspace.cache.scratch.name('check');
  try {
    const run = await workspace.tools.run(() => jobFor(launchIn(folder, tool, test, words), subject));
    const status = run.stop === undefined && run.signal === 0 ? run.exitStatus : undefined;
    if (status === ACCEPTED || status === REJECTED)
      return { rejection: status === REJECTED ? reasonOf(folder, run) : undefined, run };
    throw tool.failure(
      run,
      `on test ${test.name}`,
      `. It must exit with ${ACCEPTED} to accept or ${REJECTED} to reject.`,
    );
  } finally {
    discard(folder);
  }
}
