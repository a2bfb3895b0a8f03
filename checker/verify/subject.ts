import { basename, join } from 'node:path';
import { inOrder } from '../base/in-order.js';
import { type LoadedTest, caseOf, type OutputCheck, outputCheckOf } from '../run/check/checker.js';
import { tryStat } from '../base/paths.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { mustBeAccepted } from '../problem/expectation.js';
import type { Test } from '../problem/problem.js';
import { listFilesBelow } from '../program/folder-sources.js';

/** The problem that is being verified, with its tests. */
export class Subject {
  constructor(
    readonly code: ProblemTools,
    readonly tests: readonly Test[],
    readonly onProgress: (done: number, total: number) => void,
  ) {}

  /** What `look` finds in each item, in their order. */
  async each<Item, Found>(
    items: readonly Item[],
    look: (item: Item) => Promise<readonly Found[]> | readonly Found[],
  ): Promise<Found[]> {
    const found: Found[] = [];
    let done = 0;
    for await (const some of inOrder(items, this.code.workspace.tools.size, async (item) => look(item))) {
      found.push(...some);
      this.onProgress(++done, items.length);
    }
    return found;
  }

  eachCase<Found>(
    tests: readonly Test[],
    look: (test: LoadedTest) => Promise<readonly Found[]> | readonly Found[],
  ): Promise<Found[]> {
    const { scratch } = this.code.workspace.cache;
    return this.each(tests, async (test) => {
      const loaded = caseOf(test, scratch);
      const found = await look(loaded);
      scratch.release(loaded.input, loaded.answer);
      return found;
    });
  }

  /** How two answers are compared. An interactive problem's can only be the same or not. */
  async answerCheck(): Promise<OutputCheck> {
    const { check: file, showsSubmission, examples } = this.code.problem;
    const check = await outputCheckOf(
      this.code,
      file.kind === 'interactor' ? { kind: 'compare', comparison: {} } : file,
    );
    const accepted = showsSubmission ? examples?.find(mustBeAccepted)?.path : undefined;
    if (accepted === undefined) return check;
    // No submission printed these outputs, so an accepted one stands in for the check to look at.
    const submission = new Map(
      tryStat(accepted)?.isDirectory()
        ? listFilesBelow(accepted).map((name) => [name, join(accepted, name)])
        : [[basename(accepted), accepted]],
    );
    return (test, output) => check({ ...test, submission }, output);
  }
}
