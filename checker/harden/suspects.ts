/** Turns solutions and submissions into suspects that are ready to run. */
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import type { Mutation } from '../mutate/mutation.js';
import { SELECTOR } from '../mutate/schema.js';
import type { Grammar } from '../mutate/syntax-tree.js';
import type { LoadedTest } from '../problem/tests.js';
import type { Program } from '../program/launch.js';
import { buildWithRestartShim } from '../program/restart-build.js';
import type { SourceFile } from '../program/source-file.js';
import { Runner } from '../run/runner.js';
import type { Submission } from '../run/submission.js';
import { hasOwnSetUp } from '../stress/validity.js';
import { BatchProgram, MAX_BATCH_INPUT_BYTES, type Task } from './batch-program.js';
import { findGrammar, findMutableFile, MutantBuilder, type MutantBuild } from './build-mutants.js';
import type { Screen } from './screen.js';
import type { Answerer, Origin, Suspect } from './suspect.js';

export const MUTABLE_LANGUAGES = 'C, C++, Python or Java';
const MIN_RUN_MS = 15;
const SLOW_FACTOR = 4;
const SPARE_TIMEOUTS = 6;
/** The slower a language's runs are, the fewer mutants can be decided. */
const MAX_MUTANTS = { cpp: 1000, python: 500, java: 300 };

/** A program that passes every present test. */
export interface Passing {
  readonly submission: Submission;
  readonly cpuMs: ReadonlyMap<LoadedTest, number>;
  readonly fastestMs: number;
  readonly slowestMs: number;
}

/** The small tests that take hardly longer than the program needs to start. */
function listQuickTests({ cpuMs, fastestMs }: Passing): LoadedTest[] {
  const isSmall = ({ input }: LoadedTest): boolean => Buffer.isBuffer(input) && input.length <= MAX_BATCH_INPUT_BYTES;
  return [...cpuMs].flatMap(([test, ms]) =>
    isSmall(test) && !hasOwnSetUp(test) && ms <= 2 * fastestMs + 2 ? test : [],
  );
}

export function createAnswerer(batch: BatchProgram, number: number | undefined): Answerer {
  return async (inputs, isLate) => {
    const task: Task = { number, inputs, results: [], spareTimeouts: SPARE_TIMEOUTS };
    await batch.run([task], isLate);
    return task.results.map((result) => (typeof result === 'string' ? undefined : result));
  };
}

export class SuspectFactory {
  constructor(private readonly screen: Screen) {}

  /** The likeliest mutants of a solution, or the reason why it can't be mutated. */
  async createMutants(passing: Passing, maxCount: number): Promise<Suspect[] | string> {
    const { file } = passing.submission;
    const grammar = findGrammar(file);
    if (grammar === undefined) return `it is not in ${MUTABLE_LANGUAGES}`;
    const builder = await this.#openBuilder(file, grammar);
    if (typeof builder === 'string') return builder;
    const builds = await builder.build(Math.min(maxCount, MAX_MUTANTS[grammar]));
    const batches = await Promise.all(
      builds.map(async ({ program, isSchema }) => (isSchema ? this.#openBatch(passing, program, 0) : undefined)),
    );
    const first = batches.find(Boolean);
    const origin: Origin = {
      name: displayPath(findMutableFile(file)),
      quickTests: new Set(listQuickTests(passing)),
      cpuMs: passing.cpuMs,
      slowestMs: passing.slowestMs,
      answerer: first && createAnswerer(first, 0),
    };
    return builds.flatMap((build, index) =>
      this.#listMutants(passing, builder, { origin, batch: batches[index] }, build),
    );
  }

  async createSubmission(passing: Passing): Promise<Suspect> {
    const { file, runner } = passing.submission;
    const { cpuMs, slowestMs } = passing;
    const origin = { name: displayPath(file.path), quickTests: new Set<LoadedTest>(), cpuMs, slowestMs };
    return { origin, weight: 1, runner, passed: new Set(cpuMs.keys()), ...(await this.openPlainBatch(passing)) };
  }

  /** A way to run the unchanged program in batches, if there is one. */
  async openPlainBatch(passing: Passing): Promise<Pick<Suspect, 'batch' | 'number'>> {
    const { file, runner } = passing.submission;
    const grammar = findGrammar(file);
    if (grammar === undefined) return {};
    if (grammar === 'cpp') return { batch: await this.#openBatch(passing, runner.program, undefined) };
    const builder = await this.#openBuilder(file, grammar);
    const [schema] = typeof builder === 'string' ? [] : await builder.buildSchemas([]);
    return { batch: schema && (await this.#openBatch(passing, schema.program, 0)), number: 0 };
  }

  #openBuilder(file: SourceFile, grammar: Grammar): Promise<MutantBuilder | string> {
    return MutantBuilder.open(this.screen.taskType.tools, file, grammar).catch((error: unknown) => {
      if (error instanceof UsageError) return error.message;
      throw error;
    });
  }

  #listMutants(
    passing: Passing,
    builder: MutantBuilder,
    shared: Pick<Suspect, 'origin' | 'batch'>,
    build: MutantBuild,
  ): Suspect[] {
    const { program, mutations, isSchema } = build;
    const { queue, resources } = passing.submission.runner;
    const select = (number: number): Runner => {
      const language = {
        ...program.language,
        environment: { ...program.language.environment, [SELECTOR]: `${number}` },
      };
      return new Runner(this.screen.taskType, { ...program, language }, queue, resources);
    };
    const rebuild = async (mutation: Mutation): Promise<Runner | undefined> => {
      const [alone] = await builder.buildAlone(mutation);
      return alone && new Runner(this.screen.taskType, alone.program, queue, resources);
    };
    const mayDiffer = isSchema && findGrammar(passing.submission.file) === 'cpp';
    const control = isSchema ? select(0) : undefined;
    return mutations.map((mutation, index) => ({
      ...shared,
      mutation,
      weight: mutation.weight,
      runner: select(index + 1),
      control,
      rebuild: mayDiffer ? () => rebuild(mutation) : undefined,
      number: index + 1,
      passed: new Set<LoadedTest>(),
    }));
  }

  /** Undefined unless the unchanged program passes its quick tests in a batch too. */
  async #openBatch(passing: Passing, program: Program, number: number | undefined): Promise<BatchProgram | undefined> {
    const { tools, io } = this.screen.taskType;
    const grammar = findGrammar(passing.submission.file) as Grammar;
    const tests = listQuickTests(passing);
    if (io.kind !== 'streams' || io.maxPasses !== undefined || io.mayWriteFiles || tests.length === 0) return undefined;
    const { limits } = tools.problem;
    const compileLimits = { ...limits, compileSeconds: SLOW_FACTOR * limits.compileSeconds };
    const runnable =
      grammar === 'cpp' ? await buildWithRestartShim(tools.workspace, program, { compileLimits }) : program;
    if (!runnable) return undefined;
    const slowestMs = tests.reduce((ms, test) => Math.max(ms, passing.cpuMs.get(test) ?? 0), 0);
    const batch = new BatchProgram(tools, runnable, grammar, Math.max(MIN_RUN_MS, SLOW_FACTOR * slowestMs));
    const outputs = await createAnswerer(batch, number)(
      tests.map(({ input }) => input as Buffer),
      () => false,
    );
    for (const [index, test] of tests.entries()) {
      const output = outputs[index];
      if (!output || (await this.screen.isRejected(test, output))) return undefined;
    }
    return batch;
  }
}
