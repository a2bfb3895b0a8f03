import { KIB } from '../base/limits.js';
import type { Problem } from '../problem/problem.js';
import type { LoadedTest } from '../problem/tests.js';
import type { TestResult } from '../run/result.js';
import type { Submission } from '../run/submission.js';

const SHOWN_BYTES = 64 * KIB;

/** The result shows what the submission printed, whatever the verdict. In an interactive problem that is the dialogue. */
export async function judgeCustomInput(
  submission: Submission,
  { io, reference }: Problem,
  test: LoadedTest,
  signal: AbortSignal,
): Promise<TestResult> {
  const options = { signal, previewBytes: SHOWN_BYTES, alwaysPreviews: true };
  const { expected, dialogue, ...result } = await submission.judge(test, options);
  if (io.kind !== 'interactive') return reference && expected !== undefined ? { ...result, expected } : result;
  const got = submission.needsRerunForDialogue ? (await submission.runner.recordDialogue(test)).dialogue : dialogue;
  return { ...result, got: got ?? '' };
}
