/** The one source of answers, for every command. */
import { type Content, contentToString, EMPTY } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import { digest } from '../cache/cache.js';
import { type InteractiveIo, NO_CHECK } from '../problem/check.js';
import { isPackage } from '../problem/problem.js';
import type { Program } from '../program/launch.js';
import type { SourceFile } from '../program/source-file.js';
import { prepareWorkingDirectory, takeWrittenFile } from '../program/working-directory.js';
import { buildAcceptedSolution } from '../run/solutions.js';
import { Submission } from '../run/submission.js';
import { openTaskType } from '../run/task-type.js';
import { formatEnglish } from '../i18n/message.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Tool } from '../tools/tool.js';

export interface Reference {
  /** Changes when its answers might. */
  readonly key: string;
  /** The program, if it is one that answers by itself. */
  readonly tool?: Tool;
  answer(input: Content, testName: string, signal?: AbortSignal): Promise<Content>;
  /** Only a module has this. An answer is missing where it fails. */
  readonly answerAll?: (inputs: readonly Buffer[]) => Promise<(Buffer | undefined)[]>;
}

/** An interactor needs no answer, so it need not have a reference. */
const NO_ANSWERS: Reference = { key: '', answer: () => Promise.resolve(EMPTY) };

/** `replacement` is a program that the user gave. It is never a module, whatever its language. */
export async function openReference(tools: ProblemTools, replacement?: string): Promise<Reference> {
  const { reference, folder, io } = tools.problem;
  if (io.kind === 'interactive') {
    if (!reference) return NO_ANSWERS;
    if (isPackage(tools.problem)) return openDialogueReference(tools, io);
  } else if (replacement !== undefined) return createProgramReference(tools, await tools.program(replacement));
  else if (isPackage(tools.problem)) {
    const { file, program } = await requireAcceptedSolution(tools);
    return createProgramReference(tools, tools.toTool(file.path, program));
  }
  if (!reference) throw new JudgeError(`${displayPath(folder)}: it has no reference solution`);
  if (reference.kind === 'module') return openModuleReference(tools, reference.path);
  return createProgramReference(tools, await tools.program(reference.path));
}

/** With file I/O, the program has both the files and the standard streams. Its output file counts if it writes one. */
export function createProgramReference({ workspace, problem: { io } }: ProblemTools, tool: Tool): Reference {
  const { scratch } = workspace.cache;
  const files = io.kind === 'files' ? { input: io.input, output: io.output } : undefined;
  return {
    key: files ? digest(tool.key, files) : tool.key,
    tool,
    async answer(input, name, signal) {
      const context = `on test ${name}`;
      if (!files && !io.mayWriteFiles) return tool.run({ input, context, signal });
      const inputs = new Map(files?.input === undefined ? [] : [[files.input, input]]);
      const directory = prepareWorkingDirectory(scratch.name('reference'), inputs);
      try {
        const printed = await tool.run({ input, directory, context, signal });
        const written =
          files?.output === undefined ? undefined : takeWrittenFile(directory.path, files.output, scratch);
        if (written) scratch.release(printed);
        return written ?? printed;
      } finally {
        discard(directory.path);
      }
    },
  };
}

async function openModuleReference(tools: ProblemTools, source: string): Promise<Reference> {
  const [module, format] = await Promise.all([tools.bundle(source), tools.format()]);
  return {
    key: digest(module.key, format?.key),
    async answer(input, name) {
      const caller = { source, context: `on test ${name}` };
      return Buffer.from(await tools.thread.call(caller, 'answer', module, format, contentToString(input)));
    },
    async answerAll(inputs) {
      const answers = await tools.thread.call({ source }, 'answerAll', module, format, inputs.map(contentToString));
      return answers.map((text) => (text === undefined ? undefined : Buffer.from(text)));
    },
  };
}

/** An interactive test's answer is the log that the interactor writes for the checker as it talks to the solution. */
async function openDialogueReference(tools: ProblemTools, io: InteractiveIo): Promise<Reference> {
  const { toolSeconds, timeSeconds } = tools.problem.limits;
  const limits = { ...tools.problem.limits, timeSeconds: Math.max(toolSeconds, timeSeconds) };
  const [{ file, program }, interactor] = await Promise.all([
    requireAcceptedSolution(tools),
    tools.program(io.interactor.path),
  ]);
  const { runner } = await Submission.open(tools, file, openTaskType(tools, { io, check: NO_CHECK }));
  return {
    key: digest(tools.toTool(file.path, program).key, interactor.key),
    async answer(input, name, signal) {
      const { facts, decision } = await runner.evaluate({ name, input, answer: EMPTY, limits }, { signal });
      if (decision.verdict === 'AC') return facts.run.output;
      throw new JudgeError(
        `${displayPath(file.path)}: it got ${decision.verdict} on test ${name}: ${formatEnglish(decision.message)}`,
      );
    },
  };
}

async function requireAcceptedSolution(tools: ProblemTools): Promise<{ file: SourceFile; program: Program }> {
  const solution = await buildAcceptedSolution(tools);
  if ('program' in solution) return solution;
  const message = `${displayPath(tools.problem.folder)}: it has no accepted solution that runs here`;
  throw new JudgeError([message, ...solution.reasons.slice(0, 1)].join('\n'));
}
