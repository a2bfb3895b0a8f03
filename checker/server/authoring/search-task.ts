/** Looks for an input on which an accepted submission fails, in the background process. */
import { writeFileSync } from 'node:fs';
import { readPreview } from '../../base/content.js';
import { JudgeError, UsageError } from '../../base/errors.js';
import type { Counterexample } from '../../judge/result.js';
import type { Problem } from '../../problem/problem.js';
import type { Verdict } from '../../run/result.js';
import { stress, type StressOptions, type StressResult } from '../../stress/stress.js';
import { LIMITS } from '../api/limits.js';
import { applyEdits } from '../judging/edits.js';
import { loadLayers } from '../judging/problem-files.js';
import type { ProblemLocation, TaskOptions } from '../judging/request.js';
import { hidePaths } from './hide-paths.js';
import { chooseSearchedSubtask, placeInput, type Placement } from './place-input.js';

const SOURCE_NAME = 'submission';

export interface SearchRequest {
  readonly location: ProblemLocation;
  readonly language: string;
  readonly source: string;
  readonly seconds: number;
}

/** A failure, without its input and its answer. */
export interface Failure extends Placement, Pick<Counterexample, 'validity' | 'format'> {
  readonly verdict: Verdict;
  /** The start of what the submission printed. */
  readonly got: string;
  /** The folder of the tests whose validator arguments approved the input. */
  readonly folder: string | undefined;
}

/** Empty if the submission passed every input. */
export interface SearchResult {
  readonly failure?: Failure;
  readonly input?: string;
  /** Missing if the right solution gave none that a test could have. */
  readonly answer?: string | undefined;
  /** Why the submission could not be searched. */
  readonly obstacle?: string;
}

async function runStress(problem: Problem, options: StressOptions): Promise<StressResult> {
  for await (const event of stress(problem, SOURCE_NAME, options)) if (event.type === 'result') return event.result;
  throw new JudgeError('the search ended with no result');
}

function describeFailure(verdict: Verdict, counterexample: Counterexample, placement: Placement): SearchResult {
  const { input, expected, got, validity, format, group, unanswered } = counterexample;
  if (Math.max(input.length, expected.length) > LIMITS.addedTestBytes)
    return { obstacle: `it gets ${verdict} on an input that is too large to keep` };
  const failure = { verdict, validity, format, got: readPreview(Buffer.from(got)), folder: group, ...placement };
  // Bytes that are not UTF-8 were lost when the answer became text.
  return { failure, input, answer: (unanswered ?? (input + expected).includes('\uFFFD')) ? undefined : expected };
}

export async function searchSubmission(
  { location, language, source, seconds }: SearchRequest,
  options: TaskOptions,
): Promise<SearchResult> {
  const layers = await loadLayers(location);
  const problem = applyEdits(layers, location.timeLimit);
  const folders = [problem.folder, layers.layer?.folder];
  writeFileSync(SOURCE_NAME, source);
  const subtask = chooseSearchedSubtask(problem)?.name;
  try {
    const settings = { ...options, language, seconds, subtask, imports: false, save: true, jobs: 1 };
    const { verdict, message, counterexample } = await runStress(problem, settings);
    if (counterexample)
      return describeFailure(verdict, counterexample, await placeInput(problem, counterexample.input, settings));
    return verdict === 'AC' ? {} : { obstacle: hidePaths(message, folders) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // The advice names flags of the command line.
    return { obstacle: hidePaths(error.message, folders).replace(/ Give --.*/s, '') };
  }
}
