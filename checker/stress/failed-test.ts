import { MAX } from '../base/limits.js';
import { contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { caseOf } from '../run/check/checker.js';
import type { RunnerOptions } from '../run/debug-runner.js';
import type { JudgeEvent, Result } from '../judge/result.js';
import { ProblemTools } from '../tools/problem-tools.js';
import type { Problem, Test } from '../problem/problem.js';
import type { SourceFile } from '../program/source-file.js';
import { isShrinkable, isSteady, shrunk } from './shrink.js';
import { Trials } from './trials.js';

export function canShrink({ format, reference, check }: Problem, { verdict }: Pick<Result, 'verdict'>): boolean {
  return isShrinkable(verdict) && format !== undefined && reference !== undefined && check.kind !== 'interactor';
}

/** A judged result with the counterexample that its failed test shrinks to. The verdict never changes. */
export async function withCounterexample(
  { workspace, problem }: ProblemTools,
  { file, test, result }: { file: SourceFile; test: Test; result: Result },
  options: RunnerOptions,
  emit: (event: JudgeEvent) => void,
): Promise<Result> {
  // A thread of its own, so that a hang on some candidate can't spoil the next submission's verdict.
  const code = new ProblemTools(workspace, problem);
  let trials: Trials | undefined;
  try {
    trials = await Trials.open(code, file, options);
    const format = await code.format();
    const failed = caseOf(test, workspace.cache.scratch);
    if (!format || failed.input.length > MAX.shrunkBytes) return result;
    if (await code.thread.call({ source: format.source }, 'faultInInput', format, contentToString(failed.input)))
      return result;
    const failure = await trials.run(failed);
    if (failure.result.verdict !== result.verdict || !(await isSteady(trials, failure)))
      return { ...result, flaky: true };
    const finding = await shrunk(trials, format, failure, (best) => {
      emit({ type: 'shrinking', result: { ...result, ...best } });
    });
    return { ...result, ...finding };
  } catch (error) {
    if (error instanceof JudgeError) return result;
    throw error;
  } finally {
    await Promise.all([code.thread.close(), trials?.close()]);
  }
}
