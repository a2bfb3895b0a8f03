import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { installPath } from '../../base/install.js';
import type { SimilarPair, SimilarPairs } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import type { Submissions } from '../store/submissions.js';
import type { Entry } from './entries.js';
import type { ComparisonTask, FoundPair } from './similarity-main.js';

interface Comparison {
  /** The ids of the compared submissions. */
  readonly key: string;
  readonly sources: number;
  result?: SimilarPair[] | Error;
  isDelivered?: true;
}

/** Compares sources in a thread, one contest at a time, so that no request waits. Results are kept only in memory. */
export class SimilarPairFinder {
  readonly #comparisons = new Map<string, Comparison>();
  readonly #limit = pLimit(1);

  constructor(private readonly submissions: Submissions) {}

  /** A finished comparison is returned once even if sources have come in since, or polling might never end. */
  find(contest: string, entries: readonly Entry[]): SimilarPairs {
    const key = entries.map(({ id }) => id).join();
    let comparison = this.#comparisons.get(contest);
    if (!comparison || (comparison.isDelivered && comparison.key !== key))
      comparison = this.#start(contest, key, entries);
    const { result, sources } = comparison;
    if (!result) return { status: 'comparing', sources, pairs: [] };
    if (result instanceof Error) {
      this.#comparisons.delete(contest);
      throw result;
    }
    comparison.isDelivered = true;
    return { status: 'done', sources, pairs: result };
  }

  #start(contest: string, key: string, entries: readonly Entry[]): Comparison {
    const comparison: Comparison = { key, sources: entries.length };
    this.#comparisons.set(contest, comparison);
    this.#limit(() => this.#compare(entries)).then(
      (pairs) => (comparison.result = pairs),
      (error: unknown) => (comparison.result = error as Error),
    );
    return comparison;
  }

  async #compare(entries: readonly Entry[]): Promise<SimilarPair[]> {
    const problems = [...new Set(entries.map(({ problem }) => problem))].map((problem) =>
      entries
        .filter((entry) => entry.problem === problem)
        .map((entry) => ({
          path: String(entry.id),
          student: entry.user.name,
          problem,
          language: entry.language,
          text: this.submissions.getSource(entry).replaceAll(/\r\n?/g, '\n'),
        })),
    );
    const workerData: ComparisonTask = { problems, maxPairs: LIMITS.similarPairs };
    const thread = new Worker(installPath('dist', 'similarity.cjs'), { workerData });
    const finished = once(thread, 'message');
    thread.unref();
    const [found] = (await finished) as [FoundPair[]];
    const byPath = new Map(entries.map((entry) => [String(entry.id), entry]));
    return found.map(({ a, b, ...pair }) => {
      const first = byPath.get(a) as Entry;
      const second = byPath.get(b) as Entry;
      return {
        ...pair,
        problem: first.problem,
        a: { submission: first.id, user: first.user },
        b: { submission: second.id, user: second.user },
      };
    });
  }
}
