import type { Content } from '../base/content.js';
import { inOrder, keepBusy } from '../base/in-order.js';
import { tryStat } from '../base/paths.js';
import { mustBeAccepted } from '../problem/expectation.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import { listFolderFiles, listLooseFiles, type WorkingFiles } from '../program/working-directory.js';
import { openChecker } from '../run/check/checker.js';
import { seesSubmission } from '../run/check/context.js';
import { isBelowFullMarks } from '../run/test-score.js';
import { loadTest, releaseTest, type TestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';

/** Returns the reason why an output is wrong, or undefined. Throws a `JudgeError` if it can't tell. */
export type AnswerCheck = (test: LoadedTest, output: Content) => Promise<string | undefined>;

/** The problem that is being verified, with its tests. */
export class AuditContext {
  #answerCheck: Promise<AnswerCheck> | undefined;

  constructor(
    readonly tools: ProblemTools,
    readonly testSet: TestSet,
    private readonly onProgress: (done: number, total: number) => void,
  ) {}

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

  collectFromTests<Found>(
    tests: readonly Test[],
    inspect: (test: LoadedTest) => Promise<readonly Found[]> | readonly Found[],
  ): Promise<Found[]> {
    const { scratch } = this.tools.workspace.cache;
    return this.collect(tests, async (test) => {
      const loaded = loadTest(test, scratch);
      const found = await inspect(loaded);
      releaseTest(loaded, scratch);
      return found;
    });
  }

  /** How two answers are compared. An interactive problem's can only be the same or not. */
  getAnswerCheck(): Promise<AnswerCheck> {
    return (this.#answerCheck ??= this.#openAnswerCheck());
  }

  async #openAnswerCheck(): Promise<AnswerCheck> {
    const { tools } = this;
    const { io, check } = tools.problem;
    const checker = await openChecker(
      tools,
      io.kind === 'interactive' ? { kind: 'comparison', comparison: {} } : check,
    );
    const resources = {
      queue: tools.createQueue('tool'),
      thread: tools.thread,
      submissionFiles: this.#listStandInFiles(),
    };
    return async (test, output) => {
      const { rejection, points, feedback } = await checker({ test, resources }, output);
      return rejection ?? (isBelowFullMarks(points, test.scoring) ? feedback : undefined);
    };
  }

  /** No submission printed these outputs, so a checker that looks at the submission is shown an accepted one. */
  #listStandInFiles(): WorkingFiles | undefined {
    const { problem } = this.tools;
    const path = seesSubmission(problem) ? problem.solutions?.find(mustBeAccepted)?.path : undefined;
    if (path === undefined) return undefined;
    return tryStat(path)?.isDirectory() ? listFolderFiles(path) : listLooseFiles([path]);
  }
}
