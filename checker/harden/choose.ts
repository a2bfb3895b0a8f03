/** Chooses the new tests greedily: each time, the input that reaches most of what no earlier test does. */
import type { Approver } from './approver.js';
import type { IsLate } from './clock.js';
import type { Goal } from './goals.js';
import type { Approval, Input, Suspect } from './suspect.js';

export interface Choice extends Approval {
  readonly input: Input;
  /** The gaps that it is the first to catch, each confirmed. */
  readonly catches: readonly Suspect[];
  readonly reaches: readonly string[];
}

export type GoalsByInput = ReadonlyMap<Input, readonly Goal[]>;

/** Compares two lists of numbers from the left. */
function isGreater(a: readonly number[], b: readonly number[]): boolean {
  const index = a.findIndex((value, at) => Math.abs(value - (b[at] as number)) > 1e-9);
  return index >= 0 && (a[index] as number) > (b[index] as number);
}

function sumWeights(items: readonly { readonly weight: number }[]): number {
  return items.reduce((sum, { weight }) => sum + weight, 0);
}

export class Chooser {
  readonly choices: Choice[] = [];
  readonly #open: Set<Suspect>;
  readonly #reached = new Set<string>();

  constructor(
    private readonly approver: Approver,
    gaps: readonly Suspect[],
    private readonly maxTests: number,
    /** Once it is late, only the inputs that have been approved already are chosen. */
    private readonly isLate: IsLate,
  ) {
    this.#open = new Set(gaps);
  }

  /** Chooses tests until every gap is caught. Goals, and then shortness, decide between equals. */
  coverGaps(inputs: GoalsByInput): Promise<void> {
    const score = (input: Input): number[] => [
      sumWeights(this.#listOpenGaps(input)),
      sumWeights(this.#listOpenGoals(inputs, input)),
    ];
    return this.#choose(inputs, score, Infinity);
  }

  /** Chooses up to `count` tests for the goals that are still unreached. */
  coverGoals(inputs: GoalsByInput, count = Infinity): Promise<void> {
    return this.#choose(inputs, (input) => [sumWeights(this.#listOpenGoals(inputs, input))], count);
  }

  #listOpenGaps({ catches }: Input): Suspect[] {
    return [...catches].filter((gap) => this.#open.has(gap));
  }

  #listOpenGoals(inputs: GoalsByInput, input: Input): Goal[] {
    return (inputs.get(input) ?? []).filter(({ key }) => !this.#reached.has(key));
  }

  #findBest(inputs: GoalsByInput, score: (input: Input) => number[]): Input | undefined {
    const isLate = this.isLate();
    let best: { input: Input; score: number[] } | undefined;
    for (const input of inputs.keys()) {
      if (input.isInvalid === true || (isLate && !input.approval)) continue;
      const own = [...score(input), -input.bytes.length];
      if ((own[0] as number) > 0 && (!best || isGreater(own, best.score))) best = { input, score: own };
    }
    return best?.input;
  }

  async #choose(inputs: GoalsByInput, score: (input: Input) => number[], count: number): Promise<void> {
    const end = Math.min(this.maxTests, this.choices.length + count);
    for (let input; this.choices.length < end && (input = this.#findBest(inputs, score));) {
      const candidate = input;
      const approval = await this.approver.approve(candidate);
      if (!approval) continue;
      const claimed = this.#listOpenGaps(candidate);
      await Promise.all(claimed.map((gap) => this.approver.confirm(gap, candidate)));
      const catches = this.#listOpenGaps(candidate);
      if (catches.length < claimed.length) continue;
      const goals = this.#listOpenGoals(inputs, candidate);
      const reaches = goals.flatMap(({ description }) => description ?? []);
      this.choices.push({ ...approval, input: candidate, catches, reaches });
      for (const { key } of goals) this.#reached.add(key);
      for (const gap of catches) this.#open.delete(gap);
    }
  }
}
