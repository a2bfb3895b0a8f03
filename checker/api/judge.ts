import { MAX, requireWithin } from '../base/limits.js';
import { JudgeError, UsageError } from '../base/errors.js';
import { streamEvents } from '../program/events.js';
import { displayPath } from '../base/paths.js';
import { identifySource } from '../tools/dialect.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { parseFileIo } from '../readers/common/file-io.js';
import type { Comparison, Problem } from '../problem/problem.js';
import { requireComplete } from '../testset/test-set.js';
import { canShrink, withCounterexample } from '../stress/failed-test.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { Judging, type JudgingOptions } from '../judge/judging.js';
import type { JudgeEvent, Result } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';

export interface Overrides {
  /** Seconds of CPU time for each test, in place of the problem's limit. */
  readonly timeLimit?: number | undefined;
  /** MiB, in place of the problem's limit. */
  readonly memoryLimit?: number | undefined;
  /** "NAME" for NAME.in and NAME.out, or "INPUT,OUTPUT", in place of the problem's streams or files. */
  readonly fileIo?: string | undefined;
  /** Compares ASCII letters in any case. A problem with its own check refuses it. */
  readonly ignoreCase?: boolean | undefined;
}

export interface JudgeOptions extends WorkspaceOptions, JudgingOptions, Overrides {
  /** A language's id. The default goes by the file's extension. */
  readonly language?: string | undefined;
  /** Shrinks a failed test to a `counterexample`, which may take up to 30 s more. */
  readonly shrink?: boolean | undefined;
}

function ignoringCase(problem: Problem): Problem {
  const { check, stored } = problem;
  if (check.kind !== 'compare')
    throw new UsageError(`--ignore-case does not go with ${displayPath(check.path)}, which decides what is right`);
  const lenient = (comparison: Comparison): Comparison => ({ ...comparison, caseSensitive: false });
  return {
    ...problem,
    check: { ...check, comparison: lenient(check.comparison) },
    stored: stored.map((test) => {
      const { settings } = test;
      return settings?.comparison
        ? { ...test, settings: { ...settings, comparison: lenient(settings.comparison) } }
        : test;
    }),
  };
}

export function applyOverrides(given: Problem, { timeLimit, memoryLimit, fileIo, ignoreCase }: Overrides): Problem {
  const problem = ignoreCase ? ignoringCase(given) : given;
  const timeSeconds = requireWithin(
    'the time limit',
    timeLimit ?? problem.limits.timeSeconds,
    MAX.timeSeconds,
    'seconds',
  );
  const memoryMib = requireWithin('the memory limit', memoryLimit ?? problem.limits.memoryMib, MAX.memoryMib, 'MiB');
  const timing = problem.timing && {
    ...problem.timing,
    isDerived: problem.timing.isDerived && timeLimit === undefined,
  };
  const files = fileIo === undefined ? problem.fileIo : parseFileIo(fileIo, problem, (why) => new UsageError(why));
  return { ...problem, timing, fileIo: files, limits: { ...problem.limits, timeSeconds, memoryMib } };
}

/**
 * Compiles each submission, runs it in the sandbox on the problem's tests, and yields what happens.
 * Leaving the loop early ends the runs. Throws a `UsageError` for a missing file, an unknown
 * language or an unreadable test; a fault of the judge or of the problem's code is the verdict JE.
 */
export function judge(
  problem: Problem,
  submissions: string | readonly string[],
  options: JudgeOptions = {},
): AsyncGenerator<JudgeEvent, void> {
  return streamEvents(options, [problem.folder], async (workspace, emit) => {
    const files = [submissions]
      .flat()
      .map((path) => identifySource(problem, path, workspace.languages, options.language));
    if (!options.samples && options.input === undefined) requireComplete(problem);
    const code = await deriveTimeLimit(new ProblemTools(workspace, applyOverrides(problem, options)), emit);
    const judging = new Judging(code, options, emit);
    for (const file of files) {
      let result = await judging.judge(file, files);
      const test = options.shrink && canShrink(problem, result) && (await judging.failedTestOf(result));
      if (test) {
        emit({ type: 'verdict', result });
        result = await withCounterexample(code, { file, test, result }, { others: files, debug: options.debug }, emit);
      }
      emit({ type: 'result', result });
    }
  });
}

/** Waits for the result of judging one submission: `await resultOf(judge(problem, 'a.cpp'))`. */
export async function resultOf(events: AsyncIterable<JudgeEvent>): Promise<Result> {
  for await (const event of events) if (event.type === 'result') return event.result;
  throw new JudgeError('no submission was judged');
}
