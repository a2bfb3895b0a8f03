/** Judges one request. This is where the server calls the core. */
import { writeFileSync } from 'node:fs';
import { judge, type JudgeOptions } from '../../api/judge.js';
import { JudgeError, UsageError } from '../../base/errors.js';
import { computePoints, getMaxPoints } from '../../judge/points.js';
import type { Result } from '../../judge/result.js';
import type { Problem } from '../../problem/problem.js';
import type { WorkspaceOptions } from '../../program/workspace.js';
import type { TestResult } from '../../run/result.js';
import { InvalidInputError } from '../../testset/custom-input.js';
import { loadCopy } from './problem-files.js';
import {
  type JudgedTest,
  createJudgeErrorOutcome,
  type JudgeRequest,
  type Outcome,
  type ProblemLocation,
  type Progress,
  type TaskOptions,
} from './request.js';
import { getSampleNames, hasLateSample } from './samples.js';

const SOURCE_NAME = 'submission';
const INPUT_NAME = 'input';
/** At most this many passed tests, and this many failed ones, keep their texts. This bounds a result's size on disk. */
const MAX_TESTS_WITH_TEXTS = 25;
const PROGRESS_INTERVAL_MS = 100;

/** This deliberately has no option to turn the sandbox off. */
export type SandboxSettings = Pick<WorkspaceOptions, 'config' | 'secretFolders'>;

/** Returns a function that converts test results, in order, to the form in which they are stored. */
function createTestRecorder(problem: Problem, { input }: JudgeRequest): (test: TestResult) => JudgedTest {
  const samples = getSampleNames(problem);
  // Samples are counted apart, or their texts would tell how many secret tests passed before them.
  const counts = { sample: { passed: 0, failed: 0 }, secret: { passed: 0, failed: 0 } };
  return (test) => {
    const { name, verdict, cpuMs, wallMs, memoryKb, message, reason, score } = test;
    const isSample = input === null && samples.has(name);
    const count = ++counts[isSample ? 'sample' : 'secret'][verdict === 'AC' ? 'passed' : 'failed'];
    const bare = { name, verdict, cpuMs, wallMs, memoryKb, message, reason, score };
    return { ...(count <= MAX_TESTS_WITH_TEXTS ? test : bare), isSample };
  };
}

/** A judge error on any test leaves the points unknown, so it becomes the verdict. */
function sharePoints(problem: Problem, result: Result): Result {
  const score = computePoints(problem, result);
  if (score !== null) return { ...result, score, maxScore: getMaxPoints(problem) };
  const { message } = result.tests.find(({ verdict }) => verdict === 'JE') ?? result;
  return { ...result, verdict: 'JE', message, score };
}

function prepareJudgeOptions(problem: Problem, { kind, input, sharesPoints }: JudgeRequest): JudgeOptions {
  // OI rules show only the samples, so whether they run must not depend on a secret test.
  const all = sharesPoints && (!problem.scoring || hasLateSample(problem));
  if (kind !== 'run') return { shrink: kind === 'shrink', all };
  if (input === null) return { samples: true, all: true };
  writeFileSync(INPUT_NAME, input);
  return { input: INPUT_NAME };
}

async function judgeRequest(
  request: JudgeRequest,
  location: ProblemLocation,
  executeOptions: WorkspaceOptions,
  onTest: (test: JudgedTest, total: number) => void,
): Promise<Outcome> {
  const problem = await loadCopy(location);
  writeFileSync(SOURCE_NAME, request.source);
  const sharesPoints = request.sharesPoints && !problem.scoring;
  const options: JudgeOptions = {
    ...executeOptions,
    ...prepareJudgeOptions(problem, request),
    language: request.language,
    imports: false,
    addsPageDetails: true,
    jobs: 1,
  };
  const record = createTestRecorder(problem, request);
  let total = 0;
  for await (const event of judge(problem, SOURCE_NAME, options)) {
    if (event.type === 'test' && request.kind === 'verdict') onTest(record(event.test), (total = event.total));
    if (event.type !== 'result') continue;
    const result = sharesPoints ? sharePoints(problem, event.result) : event.result;
    const { verdict, message, score, maxScore, groups, counterexample } = result;
    const tests = request.kind === 'shrink' ? [] : result.tests.map(createTestRecorder(problem, request));
    const ownInput = request.input === null ? undefined : problem.reference === undefined ? 'unanswered' : 'answered';
    return { verdict, message, score, maxScore, groups, counterexample, total, tests, ownInput };
  }
  throw new JudgeError('the judging ended with no result');
}

/**
 * Judges one request in the current directory, which no other process may use. Throws if the failure is worth a retry.
 */
export async function executeRequest(
  { request, location }: { request: JudgeRequest; location: ProblemLocation },
  { onProgress, ...options }: TaskOptions<Progress>,
): Promise<Outcome> {
  const unsent: JudgedTest[] = [];
  let timer: NodeJS.Timeout | undefined;
  try {
    return await judgeRequest(request, location, options, (test, total) => {
      if (unsent.push(test) === 1)
        timer = setTimeout(() => onProgress({ total, tests: unsent.splice(0) }), PROGRESS_INTERVAL_MS);
    });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return {
      ...createJudgeErrorOutcome(error.message),
      ownInput: error instanceof InvalidInputError ? 'invalid' : undefined,
    };
  } finally {
    clearTimeout(timer);
  }
}
