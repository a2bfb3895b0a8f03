import { resolve } from 'node:path';
import { JudgeError } from '../base/errors.js';
import { inOrderWithEvents } from '../base/in-order.js';
import type { JudgingOptions } from '../judge/options.js';
import { ProblemJudge } from '../judge/problem-judge.js';
import type { JudgeEvent, Result } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import { isPackage, type Problem } from '../problem/problem.js';
import { applyBuildFlags, checkBuildFlags } from '../program/build-flags.js';
import { streamEvents } from '../program/events.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { applyOverrides, type Overrides } from '../readers/overrides.js';
import { canShrink, shrinkFailedTest } from '../stress/failed-test.js';
import { requireComplete } from '../testset/collect-tests.js';
import { identifySource } from '../tools/identify-source.js';
import { createNotationBundle } from '../tools/notation-bundle.js';
import { ProblemTools } from '../tools/problem-tools.js';

export interface JudgeOptions extends WorkspaceOptions, JudgingOptions, Overrides {
  /** A language's id. The default goes by the file's extension. */
  readonly language?: string | undefined;
  /** Shrinks a failed test to a `counterexample`, which may take up to 30 s more. */
  readonly shrink?: boolean | undefined;
  /** A right solution, which answers the inputs that shrinking tries. The default is the problem's. */
  readonly reference?: string | undefined;
  /** The input format to shrink by, in the notation. The default is the problem's, or else one is inferred. */
  readonly format?: string | undefined;
}

/**
 * Compiles each submission, runs it in the sandbox on the problem's tests, and yields what happens. Several submissions
 * are judged at once, but their events come in the order given. Leaving the loop early ends the runs. Throws a
 * `UsageError` for a missing file, an unknown language or an unreadable test. A fault of the judge or of the problem's
 * code is the verdict JE.
 */
export function judge(
  problem: Problem,
  submissions: string | readonly string[],
  options: JudgeOptions = {},
): AsyncGenerator<JudgeEvent, void> {
  const reference = options.reference && resolve(options.reference);
  return streamEvents({ ...options, userPrograms: [reference] }, [problem.folder], async (workspace, emit) => {
    const files = [submissions]
      .flat()
      .map((path) => applyBuildFlags(identifySource(problem, path, workspace.languages, options.language), options));
    checkBuildFlags(options, files);
    if (!options.samples && options.input === undefined) requireComplete(problem);
    // These are needed only after a failure, but a mistake in them should show at once.
    if (reference) identifySource(problem, reference, workspace.languages, undefined, 'Known');
    if (options.format !== undefined) createNotationBundle(options.format);
    const own =
      problem.reference ??
      (reference && !isPackage(problem) ? ({ kind: 'program', path: reference } as const) : undefined);
    const changed = applyOverrides({ ...problem, reference: own }, options);
    const tools = await deriveTimeLimit(new ProblemTools(workspace, changed), emit);
    // The table of a folder's submissions has no room for cases.
    const caseSearch = options.submissionFolders?.length ? undefined : { format: options.format };
    const problemJudge = new ProblemJudge(tools, { ...options, caseSearch, warnsOfSubtaskFaults: true }, emit);
    const judged = inOrderWithEvents(files, workspace.createBuildWindow(), emit, async (file, emitInTurn) => ({
      file,
      result: await problemJudge.judge(file, emitInTurn, files),
    }));
    for await (const { file, result } of judged) {
      const test =
        options.shrink && canShrink(problem, result, reference) && (await problemJudge.findFailedTest(result));
      if (test) emit({ type: 'verdict', result });
      const shrinking = { others: files, debug: options.debug, reference, format: options.format };
      const finding = test && (await shrinkFailedTest(tools, { file, test, result }, shrinking, emit));
      emit({ type: 'result', result: { ...result, ...finding } });
    }
  });
}

/** Waits for the result of judging one submission: `await resultOf(judge(problem, 'a.cpp'))`. */
export async function resultOf(events: AsyncIterable<JudgeEvent>): Promise<Result> {
  for await (const event of events) if (event.type === 'result') return event.result;
  throw new JudgeError('no submission was judged');
}
