import { contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { MAX } from '../base/limits.js';
import type { Finding, JudgeEvent, Result } from '../judge/result.js';
import type { Problem } from '../problem/problem.js';
import type { Test } from '../problem/tests.js';
import type { SourceFile } from '../program/source-file.js';
import type { SubmissionOptions } from '../run/submission.js';
import { loadTest } from '../testset/test-set.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { isRepeatable, isShrinkable, shrinkFailure } from './shrink.js';
import { Trials } from './trials.js';

export function canShrink({ modules, reference, io }: Problem, { verdict }: Pick<Result, 'verdict'>): boolean {
  return isShrinkable(verdict) && modules.format !== undefined && reference !== undefined && io.kind !== 'interactive';
}

/** Looks for the counterexample that a judged result's failed test shrinks to. The verdict never changes. */
export async function shrinkFailedTest(
  { workspace, problem }: ProblemTools,
  { file, test, result }: { file: SourceFile; test: Test; result: Result },
  options: SubmissionOptions,
  emit: (event: JudgeEvent) => void,
): Promise<Finding | undefined> {
  // It has its own thread, so that a hang on some candidate can't change another submission's verdict. It is urgent,
  // so that other submissions can't use up its time.
  const tools = new ProblemTools(workspace, { ...problem, limits: test.limits }, true);
  let trials: Trials | undefined;
  try {
    trials = await Trials.open(tools, file, options);
    const format = await tools.format();
    const failed = loadTest(test, workspace.cache.scratch);
    if (!format || failed.input.length > MAX.shrunkBytes) return undefined;
    if (await tools.thread.call(format, 'validateInput', format, contentToString(failed.input))) return undefined;
    const failure = await trials.run(failed);
    if (failure.result.verdict !== result.verdict || !(await isRepeatable(trials, failure)))
      return { counterexample: null, flaky: true };
    return await shrinkFailure(trials, format, failure, (best) =>
      emit({ type: 'shrinking', result: { ...result, ...best } }),
    );
  } catch (error) {
    if (error instanceof JudgeError) return undefined;
    throw error;
  } finally {
    trials?.close();
    await tools.thread.close();
  }
}
