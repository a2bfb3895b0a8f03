/** A check that is a program, called as an ICPC output validator: `check INPUT ANSWER FEEDBACK/ < OUTPUT`. */
import { lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { KIB, MIB } from '../bounds.js';
import { headOf, saveContent } from '../content.js';
import type { Tool } from '../problem/code/tool.js';
import type { Launch, Run } from '../sandbox/run.js';
import { discard } from '../scratch.js';
import type { Workspace } from '../workspace.js';
import type { Case, OutputCheck } from './check.js';

const ACCEPTED = 42;
const REJECTED = 43;
const MESSAGE_BYTES = KIB;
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

export function programCheck(workspace: Workspace, tool: Tool, words: readonly string[]): OutputCheck {
  return async (test, output) => {
    const folder = workspace.cache.scratch.name('check');
    try {
      const run = await workspace.tools.run(() => ({
        launch: launchIn(folder, tool, test, words),
        input: output,
        outputBytes: 8 * MIB,
      }));
      const status = run.stop === undefined && run.signal === 0 ? run.exitStatus : undefined;
      if (status === ACCEPTED) return undefined;
      if (status === REJECTED) return reasonOf(folder, run);
      throw tool.failure(
        run,
        `on test ${test.name}`,
        `. A check exits with ${ACCEPTED} to accept and ${REJECTED} to reject.`,
      );
    } finally {
      discard(folder);
    }
  };
}
