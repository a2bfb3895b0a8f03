import { measureIfCut, readPreview } from '../base/content.js';
import { formatEnglish } from '../i18n/message.js';
import type { LoadedTest } from '../problem/tests.js';
import { findDifference } from './check/find-difference.js';
import type { Facts } from './facts.js';
import type { PageDetails, TestResult } from './result.js';
import type { Evaluation } from './runner.js';
import { findReport } from './verdict.js';

export interface PreviewOptions {
  /** How much of the answer and the output a result shows. */
  readonly previewBytes?: number | undefined;
  /** Shows them even if the test passed. */
  readonly alwaysPreviews?: boolean | undefined;
}

function createPreviews(test: LoadedTest, { run, interactor }: Facts, bytes?: number): Partial<TestResult> {
  const input = readPreview(test.input);
  if (!interactor) return { input, expected: readPreview(test.answer, bytes), got: readPreview(run.output, bytes) };
  return 'fault' in interactor || interactor.dialogue === undefined
    ? { input }
    : { input, dialogue: interactor.dialogue };
}

function describeDifference({ answer }: LoadedTest, { run, interactor, checker }: Facts): Partial<TestResult> {
  const difference = !interactor && checker && !('fault' in checker) && findDifference(checker, run.output, answer);
  return difference ? { difference } : {};
}

/** In a stack trace, the build folder's long path would push the line number out of view. */
function readStderr(stderr: Buffer, isWhole: boolean, buildFolder: string): string {
  const text = isWhole ? stderr.toString() : readPreview(stderr);
  return text.replaceAll(`file://${buildFolder}/`, '').replaceAll(`${buildFolder}/`, '');
}

/** What the user is shown of an evaluation. */
export function createTestResult(
  test: LoadedTest,
  { facts, decision: { verdict, message, score } }: Evaluation,
  buildFolder: string,
  { previewBytes, alwaysPreviews }: PreviewOptions,
): TestResult {
  const { stderr } = facts.run;
  const usage = facts.pass?.peak ?? facts.run;
  const { feedback } = findReport(facts);
  const hasFailed = verdict !== 'AC';
  return {
    name: test.name,
    verdict,
    cpuMs: Math.ceil(usage.cpuMs),
    wallMs: Math.ceil(usage.wallMs),
    memoryKb: usage.memoryKb,
    message: formatEnglish(message),
    ...(score !== undefined && { score }),
    ...(feedback && { feedback }),
    ...(stderr.length > 0 && { stderr: readStderr(stderr, hasFailed, buildFolder) }),
    ...((hasFailed || alwaysPreviews) && createPreviews(test, facts, previewBytes)),
    ...(verdict === 'WA' && describeDifference(test, facts)),
  };
}

export function createPageDetails(
  result: TestResult,
  test: LoadedTest,
  { facts: { run }, decision: { message } }: Evaluation,
  { previewBytes }: PreviewOptions,
): PageDetails {
  const keptStderr = result.verdict === 'AC' ? undefined : run.stderr.length;
  const cut = {
    input: result.input === undefined ? undefined : measureIfCut(test.input),
    expected: result.expected === undefined ? undefined : measureIfCut(test.answer, previewBytes),
    got: result.got === undefined ? undefined : measureIfCut(run.output, previewBytes),
    stderr: measureIfCut({ length: run.stderrLength }, keptStderr),
  };
  return { ...(typeof message !== 'string' && { reason: message }), ...(Object.values(cut).some(Boolean) && { cut }) };
}
