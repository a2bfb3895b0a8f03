/** Looks for an input on which an accepted submission fails, in the background process. */
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { readPreview } from '../../base/content.js';
import { JudgeError, UsageError } from '../../base/errors.js';
import type { Counterexample } from '../../judge/result.js';
import type { Problem } from '../../problem/problem.js';
import { type Group, isGroup, listGroups, listSubtasks, type Subtask } from '../../problem/scoring.js';
import { readsTestGroup } from '../../readers/common/testlib.js';
import type { Verdict } from '../../run/result.js';
import { stress, type StressOptions, type StressResult } from '../../stress/stress.js';
import { getFolder } from '../../stress/validity.js';
import { LIMITS } from '../api/limits.js';
import { listOpenGroups } from '../judging/added-tests.js';
import { applyEdits } from '../judging/edits.js';
import { loadLayers } from '../judging/problem-files.js';
import type { ProblemLocation, TaskOptions } from '../judging/request.js';
import { hidePaths } from './hide-paths.js';

const SOURCE_NAME = 'submission';

export interface SearchRequest {
  readonly location: ProblemLocation;
  readonly language: string;
  readonly source: string;
  readonly seconds: number;
}

/** A failure, without its input and its answer. */
export interface Failure extends Pick<Counterexample, 'validity' | 'format'> {
  readonly verdict: Verdict;
  /** The start of what the submission printed. */
  readonly got: string;
  /** The folder of the tests whose validator arguments approved the input. */
  readonly folder: string | undefined;
  /** The subtask that the input is known to be valid for. */
  readonly subtask: string | undefined;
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

/** The last subtask that takes a test by its input, which usually allows most. */
function chooseSearchedSubtask(problem: Problem): Subtask | undefined {
  const subtasks = listSubtasks(problem).filter(({ selection }) => !selection.patterns);
  return subtasks.findLast(({ selection }) => selection.where === undefined) ?? subtasks.at(-1);
}

/** Only arguments that no other group gives the validators can tell that an input lies in a package's group. */
function findApprovedGroup(problem: Problem, scored: readonly Group[], folder: string | undefined): Group | undefined {
  const { tests, origin, validation } = problem;
  if (origin.format === 'polygon' && !validation.validators.some(({ path }) => readsTestGroup(path))) return undefined;
  const all = [...tests.stored, ...tests.scripted];
  const approver = all.findLast((test) => getFolder(test) === folder);
  const hasSameArguments = ({ settings }: (typeof all)[number]): boolean =>
    isDeepStrictEqual(settings?.validatorArguments, approver?.settings?.validatorArguments);
  const alike = new Set<Group | string>(all.filter(hasSameArguments).map(({ name }) => name));
  const [group, other] = scored.filter(({ members }) => members.some((member) => alike.has(member)));
  return approver && !other ? group : undefined;
}

function findValidSubtask(problem: Problem, { group: folder, validity }: Counterexample): string | undefined {
  if (!problem.scoring || listSubtasks(problem).length > 0) return chooseSearchedSubtask(problem)?.name;
  const scored = listGroups(problem.scoring).filter(
    ({ members, maxScore }) => maxScore !== 0 && !members.some(isGroup),
  );
  const approved = validity === 'validator' ? findApprovedGroup(problem, scored, folder) : undefined;
  const valid = scored.length === 1 ? scored[0] : approved;
  return listOpenGroups(problem).find((group) => group === valid)?.name;
}

async function runStress(problem: Problem, options: StressOptions): Promise<StressResult> {
  for await (const event of stress(problem, SOURCE_NAME, options)) if (event.type === 'result') return event.result;
  throw new JudgeError('the search ended with no result');
}

function describeFailure(problem: Problem, verdict: Verdict, counterexample: Counterexample): SearchResult {
  const { input, expected, got, validity, format, group, unanswered } = counterexample;
  if (Math.max(input.length, expected.length) > LIMITS.addedTestBytes)
    return { obstacle: `it gets ${verdict} on an input that is too large to keep` };
  const subtask = findValidSubtask(problem, counterexample);
  const failure = { verdict, validity, format, got: readPreview(Buffer.from(got)), folder: group, subtask };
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
    if (counterexample) return describeFailure(problem, verdict, counterexample);
    return verdict === 'AC' ? {} : { obstacle: hidePaths(message, folders) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // The advice names flags of the command line.
    return { obstacle: hidePaths(error.message, folders).replace(/ Give --.*/s, '') };
  }
}
