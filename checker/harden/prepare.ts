/** All that comes before the search: the tests, the programs, the mutants, and the means to make new tests. */
import { markHandled, UsageError } from '../base/errors.js';
import { inOrder } from '../base/in-order.js';
import { displayPath } from '../base/paths.js';
import type { LoadedTest } from '../problem/tests.js';
import type { SourceFile } from '../program/source-file.js';
import { openTaskType } from '../run/task-type.js';
import { hasReference, openStressReference } from '../stress/answers.js';
import { learnInputs } from '../stress/input-format.js';
import { InputSource } from '../stress/input-source.js';
import { SecondOpinions } from '../stress/second-opinions.js';
import { listTestGroups, Validity } from '../stress/validity.js';
import { inferProblemFormat } from '../testset/infer-format.js';
import { loadTest, resolveTestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { Approver } from './approver.js';
import { findGrammar } from './build-mutants.js';
import { Extrapolator } from './extrapolator.js';
import { Goals } from './goals.js';
import { createReferenceAnswerer, InputPool } from './input-pool.js';
import type { HardenOptions, Listener } from './options.js';
import { describeRejected, identifyGiven, listOwnSolutions, type Rejected, runOnTests } from './programs.js';
import { Screen } from './screen.js';
import type { SearchParts } from './search.js';
import type { Answerer, Suspect } from './suspect.js';
import { createAnswerer, MUTABLE_LANGUAGES, type Passing, SuspectFactory } from './suspects.js';

/** Several solutions share these, though each gets a few. */
const MAX_MUTANTS = 2000;
const MIN_MUTANTS_EACH = 100;

export interface Prepared extends Omit<SearchParts, 'clock'> {
  readonly tests: readonly LoadedTest[];
  readonly solutions: readonly Passing[];
  /** The likeliest and the quickest first. */
  readonly suspects: readonly Suspect[];
  /** How many submissions the present tests catch. */
  readonly rejected: number;
  readonly goals: Goals;
  /** Only for an inferred format. */
  readonly extrapolator: Extrapolator | undefined;
}

class Preparation {
  constructor(
    private readonly screen: Screen,
    private readonly tests: readonly LoadedTest[],
    private readonly listener: Listener,
  ) {}

  /** A solution that the user gave must be right. One of the problem's own is only skipped. */
  async judgeSolutions(files: readonly SourceFile[], areGiven: boolean): Promise<Passing[]> {
    const passing: Passing[] = [];
    for await (const [file, outcome] of this.#judge(files)) {
      if ('submission' in outcome) passing.push(outcome);
      else if (areGiven)
        throw new UsageError(`a solution must pass every test, but ${describeRejected(file, outcome)}`);
      else this.listener.warn(`${describeRejected(file, outcome)}\nIt was skipped.`);
    }
    if (files.length > 0 && passing.length === 0) throw new UsageError('no accepted solution passes every test.');
    return passing;
  }

  async mutate(solutions: readonly Passing[]): Promise<Suspect[]> {
    const mutable = solutions.filter(({ submission }) => findGrammar(submission.file));
    const factory = new SuspectFactory(this.screen);
    const maxCount = Math.max(MIN_MUTANTS_EACH, Math.floor(MAX_MUTANTS / mutable.length));
    const mutants = await Promise.all(
      solutions.map(async (solution) => {
        const name = displayPath(solution.submission.file.path);
        this.listener.onStage(`building the mutants of ${name}`);
        const own = await factory.createMutants(solution, maxCount);
        if (typeof own !== 'string' && own.length > 0) return own;
        this.listener.warn(`${name} is not mutated: ${typeof own === 'string' ? own : 'no mutant of it compiles'}.`);
        return [];
      }),
    );
    if (mutants.every(({ length }) => length === 0))
      throw new UsageError(`there is nothing to mutate. Give a right solution in ${MUTABLE_LANGUAGES}.`);
    const startMs = new Map(solutions.map(({ cpuMs, fastestMs }) => [cpuMs, fastestMs]));
    const rank = ({ weight, origin }: Suspect): number => weight / Math.sqrt(4 + (startMs.get(origin.cpuMs) ?? 0));
    return mutants.flat().sort((a, b) => rank(b) - rank(a));
  }

  async judgeSubmissions(files: readonly SourceFile[]): Promise<{ suspects: Suspect[]; rejected: number }> {
    const factory = new SuspectFactory(this.screen);
    const suspects: Promise<Suspect>[] = [];
    let rejected = 0;
    for await (const [file, outcome] of this.#judge(files, files)) {
      if ('submission' in outcome) suspects.push(markHandled(factory.createSubmission(outcome)));
      else if (outcome.isCaught) rejected++;
      else this.listener.warn(`${describeRejected(file, outcome)}\nIt was skipped.`);
    }
    return { suspects: await Promise.all(suspects), rejected };
  }

  /** The quickest way to answer many small inputs. */
  async openAnswerer([solution]: readonly Passing[]): Promise<Answerer | undefined> {
    const { batch, number } = solution ? await new SuspectFactory(this.screen).openPlainBatch(solution) : {};
    return batch && createAnswerer(batch, number);
  }

  #judge(
    files: readonly SourceFile[],
    others?: readonly SourceFile[],
  ): AsyncGenerator<[SourceFile, Passing | Rejected]> {
    const { taskType } = this.screen;
    let done = 0;
    return inOrder(files, taskType.tools.workspace.createBuildWindow(), async (file) => {
      this.listener.onStage(`judging ${displayPath(file.path)}`, done, files.length);
      const outcome = await runOnTests(taskType, file, this.tests, { others, thread: taskType.tools.thread });
      done++;
      return [file, outcome];
    });
  }
}

export async function prepare(
  tools: ProblemTools,
  options: HardenOptions,
  seed: number,
  listener: Listener,
): Promise<Prepared> {
  const { problem, workspace } = tools;
  const given = (options.solutions ?? []).map((path) => identifyGiven(tools, path));
  const submitted = options.submissions?.map((path) => identifyGiven(tools, path));
  const files = given.length > 0 ? given : await listOwnSolutions(tools, (message) => listener.warn(message));
  const needsReference = problem.io.kind !== 'interactive' && !hasReference(problem);
  if (files.length === 0 && (needsReference || !submitted))
    throw new UsageError(`${displayPath(problem.folder)}: it has no accepted solution. Give one after the problem.`);

  const onGenerate = (done: number, total: number): void => listener.onStage('generating tests', done, total);
  const stored = (await resolveTestSet(tools, { onGenerate })).tests;
  const tests = stored.map((test) => loadTest(test, workspace.cache.scratch));
  const [known, validity, taskType] = await Promise.all([
    learnInputs(tools, options.input),
    Validity.open(tools, Promise.resolve({ groups: listTestGroups(stored) })),
    openTaskType(tools),
  ]);
  for (const warning of validity.warnings) listener.warn(warning);
  const { format } = known;
  const hasValidator = validity.isDecisive;
  const source = await InputSource.open(tools, { ...known, tests: stored }, { ...options, seed, hasValidator });
  const inference =
    format?.inferred && options.generator === undefined ? await inferProblemFormat(tools, stored) : undefined;
  const extrapolator = format && inference?.format ? new Extrapolator(tools, format, inference, stored) : undefined;
  const surveying = markHandled(Goals.open(tools.borrowThread(), format?.bundle, tests));

  const screen = new Screen(taskType);
  const preparation = new Preparation(screen, tests, listener);
  const solutions = await preparation.judgeSolutions(files, given.length > 0);
  const replacement = needsReference ? files[0] : undefined;
  const reference = await openStressReference(tools, replacement?.path);
  if (!reference) throw new UsageError(`${displayPath(problem.folder)}: it has no reference. Give a right solution.`);
  const { suspects, rejected } = submitted
    ? await preparation.judgeSubmissions(submitted)
    : { suspects: await preparation.mutate(solutions), rejected: 0 };
  const quick = submitted && !reference.ordinary.answerAll ? await preparation.openAnswerer(solutions) : undefined;
  const answerer = quick ?? suspects.find(({ origin }) => origin.answerer)?.origin.answerer;

  const opinions = hasValidator || !files[0] ? undefined : new SecondOpinions(taskType, reference, stored, files[0]);
  if (format?.inferred) await opinions?.prepare();
  const judges = { tests, validity, reference, opinions, solutions: solutions.map(({ submission }) => submission) };
  const pool = new InputPool(screen, validity.groups[0] ?? {}, answerer ?? createReferenceAnswerer(reference, screen));
  const goals = await surveying;
  const approver = new Approver(tools, judges);
  return { screen, pool, approver, source, format, seed, tests, solutions, suspects, rejected, goals, extrapolator };
}
