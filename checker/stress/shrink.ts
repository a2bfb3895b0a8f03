import { contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import type { Finding } from '../judge/result.js';
import type { Verdict } from '../run/result.js';
import type { Bundle } from '../tools/thread/modules.js';
import { ReferenceFault, type Trial, type Trials } from './trials.js';

const MAX_RUNS = 10_000;
const MAX_MS = 30_000;
const RUNS_BEFORE = 3;
const RUNS_AFTER = 7;
const NAME = 'a smaller input';

/** Each run of a TLE takes the whole limit, and the size at which it starts says little. */
export function isShrinkable(verdict: Verdict): boolean {
  return ['WA', 'RTE', 'MLE', 'OLE'].includes(verdict);
}

/** The smallest failure so far, and the search for a smaller. */
class Shrinker {
  runs = 0;
  readonly #deadline = performance.now() + MAX_MS;

  constructor(
    private readonly trials: Trials,
    private readonly format: Bundle,
    public best: Trial,
  ) {}

  /** Returns false if the budget ran out first. */
  async run(onStep: () => Promise<void>): Promise<boolean> {
    const { thread } = this.trials.tools;
    const caller = { source: this.format.source };
    await thread.call(caller, 'startShrinking', this.format, contentToString(this.best.test.input));
    for (let failing = -1, texts; (texts = await thread.call(caller, 'nextCandidates', failing));) {
      if (this.runs >= MAX_RUNS || performance.now() > this.#deadline) return false;
      const outcomes = await Promise.all(texts.map((text) => this.#try(text)));
      this.runs += texts.length;
      failing = outcomes.findIndex((trial) => trial?.result.verdict === this.best.result.verdict);
      this.best = outcomes[failing] ?? this.best;
      for (const trial of outcomes) if (trial && trial !== this.best) this.trials.release(trial);
      await onStep();
    }
    return true;
  }

  /** An input that the reference can't answer proves nothing. */
  async #try(text: string): Promise<Trial | undefined> {
    try {
      return await this.trials.try(Buffer.from(text), NAME);
    } catch (error) {
      if (error instanceof ReferenceFault) return undefined;
      throw error;
    }
  }
}

/** Whether the same input gives the same failure again. If not, the submission is flaky. */
export function isRepeatable(trials: Trials, failure: Trial): Promise<boolean> {
  return trials.repeats(failure, isShrinkable(failure.result.verdict) ? RUNS_BEFORE : 1);
}

/** Finds the smallest input that fails as this one does. `onProgress` is given the best so far. */
export async function shrinkFailure(
  trials: Trials,
  format: Bundle,
  failure: Trial,
  onProgress: (finding: Finding) => void,
): Promise<Finding> {
  const shrinker = new Shrinker(trials, format, failure);
  let described = failure;
  let counterexample = await trials.createCounterexample(failure);
  const finding = (isFinished: boolean): Finding => ({
    counterexample: { ...counterexample, shrinking: { runs: shrinker.runs, isFinished } },
  });
  const onStep = async (): Promise<void> => {
    if (described !== shrinker.best) counterexample = await trials.createCounterexample((described = shrinker.best));
    onProgress(finding(false));
  };
  try {
    await onStep();
    const isFinished = await shrinker.run(onStep);
    return { ...finding(isFinished), ...(!(await trials.repeats(shrinker.best, RUNS_AFTER)) && { flaky: true }) };
  } catch (error) {
    // The failure stands, whatever became of the search for a smaller one.
    if (error instanceof JudgeError) return finding(false);
    throw error;
  }
}
