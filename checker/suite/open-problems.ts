import type { JudgeEvent } from '../judge/result.js';
import type { Workspace } from '../program/workspace.js';
import type { Overrides } from '../readers/overrides.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { CachingJudge, type CachingOptions } from './caching-judge.js';
import type { Target } from './plan.js';
import { loadTarget } from './target.js';

interface Slot {
  /** How many tests have yet to finish with it. */
  users: number;
  judge?: Promise<CachingJudge>;
  scope?: Workspace;
}

/**
 * Gives the tests of one problem one judge. Each problem has a scope of the workspace from its first test to its last,
 * so the cache needs room only for the problems in use.
 */
export class OpenProblems {
  readonly #slots = new Map<string, Slot>();

  /** `targets` has an item for each later call of `use`. */
  constructor(
    private readonly workspace: Workspace,
    targets: readonly Target[],
    private readonly options: CachingOptions & Overrides,
    private readonly emit: (event: JudgeEvent) => void,
  ) {
    for (const target of targets) this.#getSlot(target).users++;
  }

  async use<Value>(target: Target, work: (judge: CachingJudge) => Promise<Value>): Promise<Value> {
    const slot = this.#getSlot(target);
    try {
      return await work(await (slot.judge ??= this.#open(target, slot)));
    } finally {
      if (--slot.users === 0) {
        await slot.scope?.close();
        this.#slots.delete(JSON.stringify(target));
      }
    }
  }

  #getSlot(target: Target): Slot {
    const slot = this.#slots.get(JSON.stringify(target)) ?? { users: 0 };
    this.#slots.set(JSON.stringify(target), slot);
    return slot;
  }

  async #open(target: Target, slot: Slot): Promise<CachingJudge> {
    const problem = await loadTarget(this.workspace.cache, target, this.options);
    slot.scope = this.workspace.openScope(problem.folder);
    return CachingJudge.open(new ProblemTools(slot.scope, problem), this.options, this.emit);
  }
}
