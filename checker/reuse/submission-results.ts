import { basename } from 'node:path';
import { digest } from '../cache/cache.js';
import type { TestResultCache } from '../judge/options.js';
import { getTimeFactor } from '../problem/limits.js';
import type { Test } from '../problem/tests.js';
import type { TestResult } from '../run/result.js';
import type { Submission } from '../run/submission.js';
import { wasWaiting } from '../run/verdict.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { ProblemResults } from './problem-results.js';
import type { StoredResults } from './stored-results.js';

/** How many results were needed, and how many of those came from an earlier run of the command. */
export interface CacheCount {
  readonly cached: number;
  readonly total: number;
}

/** A JE is no result, and a program that was ready to run but got too little of a core met a busy machine. */
function isRepeatable(result: TestResult, limitMs: number): boolean {
  if (result.verdict === 'TLE') return result.cpuMs >= limitMs || wasWaiting(result);
  return result.verdict !== 'JE';
}

/** The results of a problem's submissions, each on one test. */
export class SubmissionResults {
  /** The results that this run of the command has made. */
  readonly #fresh = new WeakSet<TestResult>();
  readonly #rejected = new WeakSet<TestResult>();
  /** For a result that was found under another test's name, the one that is stored. */
  readonly #originals = new WeakMap<TestResult, TestResult>();

  constructor(private readonly results: ProblemResults) {}

  /** For judging with exactly these tools. */
  async open(tools: ProblemTools): Promise<TestResultCache> {
    const judgingKey = await this.results.computeJudgingKey(tools);
    const computeKey = (test: Test): string =>
      digest(judgingKey, this.results.computeTestKey(test), test.limits, test.catches);
    return {
      recall: (submission, test) => this.#choose(this.#openStore(submission).get(computeKey(test)) ?? [], test.name),
      remember: (submission, test, result) => {
        const store = this.#openStore(submission);
        const key = computeKey(test);
        const limitMs = 1000 * test.limits.timeSeconds * getTimeFactor(test.limits, submission.file.language);
        const others = (store.get(key) ?? []).filter((other) => other.name !== test.name && !this.#rejected.has(other));
        this.#fresh.add(result);
        store.set(key, isRepeatable(result, Math.round(limitMs)) ? [result, ...others] : others);
      },
    };
  }

  count(results: readonly TestResult[]): CacheCount {
    return { cached: results.filter((result) => !this.#fresh.has(result)).length, total: results.length };
  }

  /** Has those of these results run again that come from an earlier run. Returns whether there are any. */
  reject(results: readonly TestResult[]): boolean {
    const earlier = results.filter((result) => !this.#fresh.has(result));
    for (const result of earlier) this.#rejected.add(this.#originals.get(result) ?? result);
    return earlier.length > 0;
  }

  /** Tests with equal contents share a key, and each has its own result under it. */
  #openStore({ file, runner: { program } }: Submission): StoredResults<readonly TestResult[]> {
    return this.results.open(digest(basename(program.folder), program.entry, basename(file.path)));
  }

  /** The test's own result, or else one that it got under an earlier name. */
  #choose(stored: readonly TestResult[], name: string): TestResult | undefined {
    const usable = stored.filter((result) => !this.#rejected.has(result));
    const own = usable.find((result) => result.name === name);
    if (own) return own;
    const original = usable.find((result) => !this.#fresh.has(result));
    if (!original) return undefined;
    const renamed = { ...original, name };
    this.#originals.set(renamed, original);
    return renamed;
  }
}
