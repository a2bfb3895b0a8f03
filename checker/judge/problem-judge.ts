import { JudgeError, markHandled } from '../base/errors.js';
import { ResourcePool } from '../base/resource-pool.js';
import { NO_CHECK } from '../problem/check.js';
import type { Test } from '../problem/tests.js';
import { CompileError } from '../program/compile.js';
import type { SourceFile } from '../program/source-file.js';
import type { TestResult } from '../run/result.js';
import { Submission } from '../run/submission.js';
import { openTaskType, type TaskType } from '../run/task-type.js';
import { createCustomTestSet } from '../testset/custom-input.js';
import { describeSubtaskFaults } from '../testset/subtasks.js';
import { resolveTestSet, type TestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { findFailedCase } from './failed-case.js';
import type { InternalOptions } from './options.js';
import { createResultHeading, type JudgeEvent, type Result } from './result.js';
import { Scorer } from './scorer.js';
import { summarize, summarizeError } from './summary.js';
import { TestLoop } from './test-loop.js';

type Emit = (event: JudgeEvent) => void;

interface Prepared {
  readonly testSet: TestSet;
  readonly taskType: TaskType;
  /** A submission holds one of these while its tests run. */
  readonly permits: ResourcePool<void>;
}

/** Judges any number of submissions to one problem, side by side. They share its tests and its built code. */
export class ProblemJudge {
  #prepared: Promise<Prepared> | undefined;

  constructor(
    private readonly tools: ProblemTools,
    private readonly options: InternalOptions,
    /** For the progress of generating tests. */
    private readonly emit: Emit,
  ) {}

  /** `others` are the submissions that are judged with it. */
  async judge(file: SourceFile, emit: Emit = this.emit, others: readonly SourceFile[] = []): Promise<Result> {
    const { debug, samples, only } = this.options;
    const identity = createResultHeading(this.tools.problem, file);
    const onCompile = (): void => emit({ type: 'compiling', submission: file.path });
    const results: TestResult[] = [];
    let scorer: Scorer | undefined;
    try {
      const preparing = this.#prepare();
      const taskType = preparing.then((prepared) => prepared.taskType);
      const opening = markHandled(Submission.open(this.tools, file, taskType, { others, onCompile, debug }));
      const { testSet, permits } = await preparing;
      scorer = testSet.root && !samples && !only ? new Scorer(this.tools, testSet) : undefined;
      const submission = await opening;
      const loop = new TestLoop(this.tools, submission, scorer, this.options, results);
      await permits
        .use(() => loop.run(testSet.tests, emit))
        .then(() => this.#addFailedCase(submission, testSet.tests, results))
        .finally(() => submission.close());
      return { ...identity, ...summarize(results, this.tools.problem, scorer) };
    } catch (error) {
      if (!(error instanceof CompileError || error instanceof JudgeError)) throw error;
      return { ...identity, ...summarizeError(error, results, scorer) };
    }
  }

  /** The test that gave a result its verdict. */
  async findFailedTest({ tests, verdict }: Result): Promise<Test | undefined> {
    const failed = tests.find((test) => test.verdict === verdict);
    return failed && (await this.#prepare()).testSet.tests.find(({ name }) => name === failed.name);
  }

  async #addFailedCase(submission: Submission, tests: readonly Test[], results: TestResult[]): Promise<void> {
    const { caseSearch } = this.options;
    const index = results.findIndex(({ verdict }) => verdict !== 'AC');
    const result = results[index];
    const failed = caseSearch && result?.verdict === 'WA' && tests.find(({ name }) => name === result.name);
    const found =
      failed && (await findFailedCase(this.tools, { submission, result, failed, tests }, caseSearch.format));
    if (found) results[index] = { ...result, ...found };
  }

  #prepare(): Promise<Prepared> {
    return (this.#prepared ??= Promise.all([this.#resolveTests(), this.#openTaskType()]).then(([testSet, taskType]) => {
      // Enough submissions to fill the cores. More would only hold tests in memory.
      const count = Math.max(2, Math.ceil((2 * this.tools.workspace.jobs) / Math.max(1, testSet.tests.length)));
      return { testSet, taskType, permits: new ResourcePool(count, () => Promise.resolve()) };
    }));
  }

  async #resolveTests(): Promise<TestSet> {
    const { input, samples, only, first = [] } = this.options;
    if (input !== undefined) return createCustomTestSet(this.tools, input);
    const onGenerate = (done: number, total: number): void => this.emit({ type: 'generating', done, total });
    const { root, tests: all, subtasks = [] } = await resolveTestSet(this.tools, { samples, onGenerate });
    for (const subtask of this.options.warnsOfSubtaskFaults ? subtasks : [])
      for (const message of describeSubtaskFaults(subtask, all)) this.emit({ type: 'warning', message });
    const tests = only ? all.filter(({ name }) => only(name)) : all;
    // In a scoring problem the order decides which tests count.
    if (root || first.length === 0) return { root, tests };
    const early = new Set(first);
    return { root, tests: tests.toSorted((a, b) => Number(early.has(b.name)) - Number(early.has(a.name))) };
  }

  /** With no reference to answer the user's own input, any output passes. */
  #openTaskType(): Promise<TaskType> {
    const { io, check, reference } = this.tools.problem;
    const isUnanswered = this.options.input !== undefined && !reference && io.kind !== 'interactive';
    return openTaskType(this.tools, { io, check: isUnanswered ? NO_CHECK : check });
  }
}
