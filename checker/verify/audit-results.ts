import { digest } from '../cache/cache.js';
import type { ProblemResults } from '../reuse/problem-results.js';
import type { CacheCount } from '../reuse/submission-results.js';

/** Reuses the pieces of work that audits have done before, and counts them for each audit. */
export class AuditResults {
  readonly #counts = new Map<string, CacheCount>();
  /** The keys of the values that this run of the command has made. */
  readonly #freshKeys = new Set<string>();

  constructor(private readonly results: ProblemResults) {}

  /**
   * The value that was kept for these `dependencies`, or else a new one. It must be plain JSON. A failure may be the
   * machine's doing, so `isKept` should refuse it.
   */
  async reuse<Value>(
    audit: string,
    dependencies: unknown,
    compute: () => Promise<Value>,
    isKept: (value: Value) => boolean,
  ): Promise<Value> {
    const store = this.results.open<Value>(audit);
    const key = digest(dependencies);
    const earlier = store.get(key);
    const { cached, total } = this.count(audit) ?? { cached: 0, total: 0 };
    const isCached = earlier !== undefined && !this.#freshKeys.has(key);
    this.#counts.set(audit, { cached: cached + Number(isCached), total: total + 1 });
    if (earlier !== undefined) return earlier;
    const value = await compute();
    this.#freshKeys.add(key);
    if (isKept(value)) store.set(key, value);
    return value;
  }

  count(audit: string): CacheCount | undefined {
    return this.#counts.get(audit);
  }
}
