/** A reference that is a program. Every command runs it this way. */
import { join } from 'node:path';
import { MAX } from '../base/limits.js';
import { type Content, saveContent } from '../base/content.js';
import { taken } from '../judge/file-run.js';
import { digest } from '../cache/cache.js';
import type { Runs } from '../sandbox/scheduler.js';
import type { Launch, Run } from '../sandbox/run.js';
import { discard } from '../base/scratch.js';
import type { Problem } from '../problem/problem.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Reference } from './reference.js';
import type { Tool } from '../tools/tool.js';

export function needsFolder({ fileIo, writesFiles }: Problem): boolean {
  return fileIo !== undefined || writesFiles === true;
}

/** With file I/O it has both the files and the standard streams, and its output file counts if it writes one. */
export async function runReference(code: ProblemTools, runs: Runs, launch: Launch, input: Content): Promise<Run> {
  const outputBytes = MAX.testBytes;
  if (!needsFolder(code.problem)) return runs.run(() => ({ launch, input, outputBytes }));
  const { fileIo } = code.problem;
  const { scratch } = code.workspace.cache;
  const folder = scratch.folder('reference');
  try {
    if (fileIo?.input !== undefined) saveContent(input, join(folder, fileIo.input));
    const limits = { ...launch.limits, diskBytes: input.length + outputBytes };
    const run = await runs.run(() => ({ launch: { ...launch, folder, limits }, input, outputBytes }));
    const written = fileIo?.output === undefined ? undefined : taken(join(folder, fileIo.output), scratch);
    if (!written) return run;
    scratch.release(run.output);
    return { ...run, output: written };
  } finally {
    discard(folder);
  }
}

export function programReference(code: ProblemTools, tool: Tool): Reference {
  const { fileIo } = code.problem;
  return {
    key: fileIo ? digest(tool.key, fileIo) : tool.key,
    tool,
    answer: async (input, name) =>
      tool.outputOf(await runReference(code, code.workspace.tools, tool.launch, input), `on test ${name}`),
  };
}
