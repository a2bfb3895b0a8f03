import type { Content } from '../base/content.js';
import { inOrder, keepBusy } from '../base/in-order.js';
import { tryStat } from '../base/paths.js';
import { digest } from '../cache/cache.js';
import { mustBeAccepted } from '../problem/expectation.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import { listFolderFiles, listLooseFiles, type WorkingFiles } from '../program/working-directory.js';
import { describeToolLimits, type ProblemResults } from '../reuse/problem-results.js';
import { SubmissionResults } from '../reuse/submission-results.js';
import { openChecker } from '../run/check/checker.js';
import { seesSubmission } from '../run/check/context.js';
import { isBelowFullMarks } from '../run/test-score.js';
import { loadTest, releaseTest, type TestSet } from '../testset/test-set.js';
import type { ModuleThread } from '../tools/module-thread.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { AuditResults } from './audit-results.js';

/** Returns the reason why an output is wrong, or undefined. Throws a `JudgeError` if it can't tell. */
export type AnswerCheck = (test: LoadedTest, output: Content) => Promise<string | undefined>;

/** What the checker says of an output. */
export interface Ruling {
  readonly rejection?: string | undefined;
  readonly score?: number | undefined;
}

/** Throws a `JudgeError` if the checker can't tell. */
export type OutputCheck = (test: LoadedTest, output: Content) => Promise<Ruling>;

/** Says when an audit's earlier work on a test can be reused. */
export interface Reuse {
  readonly audit: string;
  /** All that the work depends on, besides the test and the limits on the problem's code. */
  readonly dependencies: unknown;
  /** It does not read the test's answer. */
  readonly isInputOnly?: boolean;
}

function isFinding(found: unknown): boolean {
  return typeof found === 'object' && found !== null && 'severity' in found;
}

/** The problem that is being verified, with its tests. */
export class AuditContext {
  readonly audits: AuditResults;
  readonly submissions: SubmissionResults;
  #answerCheck: Promise<AnswerCheck> | undefined;

  constructor(
    readonly tools: ProblemTools,
    readonly testSet: TestSet,
    readonly results: ProblemResults,
    private readonly onProgress: (done: number, total: number) => void,
  ) {
    this.audits = new AuditResults(results);
    this.submissions = new SubmissionResults(results);
  }

  get tests(): readonly Test[] {
    return this.testSet.tests;
  }

  /** What `inspect` finds in each item, in their order. */
  async collect<Item, Found>(
    items: readonly Item[],
    inspect: (item: Item) => Promise<readonly Found[]> | readonly Found[],
  ): Promise<Found[]> {
    const found: Found[] = [];
    let done = 0;
    for await (const some of inOrder(items, keepBusy(this.tools.workspace.jobs), async (item) => inspect(item))) {
      found.push(...some);
      this.onProgress(++done, items.length);
    }
    return found;
  }

  /** With `reuse`, what is found must be plain JSON. Apart from findings, it must not name the test. */
  collectFromTests<Found>(
    tests: readonly Test[],
    inspect: (test: LoadedTest) => Promise<readonly Found[]> | readonly Found[],
    reuse?: Reuse,
  ): Promise<Found[]> {
    return this.collect(tests, (test) => {
      const compute = (): Promise<readonly Found[]> => this.withLoadedTest(test, inspect);
      if (!reuse) return compute();
      const testKey = reuse.isInputOnly ? this.results.computeInputKey(test) : this.results.computeTestKey(test);
      return this.reuseUnlessFaulty(reuse.audit, [reuse.dependencies, testKey], compute);
    });
  }

  /** Work that led to a finding is done again each time. */
  reuseUnlessFaulty<Found>(
    audit: string,
    dependencies: unknown,
    compute: () => Promise<readonly Found[]>,
  ): Promise<readonly Found[]> {
    const key = [dependencies, describeToolLimits(this.tools)];
    return this.audits.reuse(audit, key, compute, (found) => !found.some(isFinding));
  }

  async withLoadedTest<Value>(test: Test, use: (test: LoadedTest) => Promise<Value> | Value): Promise<Value> {
    const { scratch } = this.tools.workspace.cache;
    const loaded = loadTest(test, scratch);
    try {
      return await use(loaded);
    } finally {
      releaseTest(loaded, scratch);
    }
  }

  /** How two answers are compared. An interactive problem's can only be the same or not. */
  getAnswerCheck(): Promise<AnswerCheck> {
    return (this.#answerCheck ??= this.openOutputCheck(this.tools.thread).then(
      (check) => async (test, output) => (await check(test, output)).rejection,
    ));
  }

  /** Changes when a ruling of the checker might. */
  async computeCheckKey(): Promise<string> {
    return digest(await this.results.computeJudgingKey(this.tools), this.results.computeKey([this.#findStandIn()]));
  }

  async openOutputCheck(thread: ModuleThread): Promise<OutputCheck> {
    const { tools } = this;
    const { io, check } = tools.problem;
    const checker = await openChecker(
      tools,
      io.kind === 'interactive' ? { kind: 'comparison', comparison: {} } : check,
    );
    const resources = { queue: tools.createQueue('tool'), thread, submissionFiles: this.#listStandInFiles() };
    return async (test, output) => {
      const { rejection, points, feedback = '' } = await checker({ test, resources }, output);
      return {
        rejection: rejection ?? (isBelowFullMarks(points, test.scoring) ? feedback : undefined),
        score: points?.value,
      };
    };
  }

  /** No submission printed these outputs, so a checker that looks at the submission is shown an accepted one. */
  #findStandIn(): string | undefined {
    const { problem } = this.tools;
    return seesSubmission(problem) ? problem.solutions?.find(mustBeAccepted)?.path : undefined;
  }

  #listStandInFiles(): WorkingFiles | undefined {
    const path = this.#findStandIn();
    if (path === undefined) return undefined;
    return tryStat(path)?.isDirectory() ? listFolderFiles(path) : listLooseFiles([path]);
  }
}
