import type { Scale } from '../../generators/format/random-chooser.js';
import { type Content, haveSameBytes } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { inOrder } from '../base/in-order.js';
import type { InputSource } from './input-source.js';
import { lowerCaps } from './size-caps.js';
import type { Trial, Trials } from './trials.js';

/** Enough runs in the queue to keep a supervisor's batches full. */
const AHEAD_PER_JOB = 96;
const RUNS_TO_VARY = 20;
const MAX_UNANSWERED_IN_A_ROW = 5;

export interface Budget {
  /** The run before which to stop. */
  readonly runs: number;
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
}

export interface Listener {
  onRun(runs: number): void;
  warn(message: string): void;
}

interface Outcome {
  readonly run: number;
  /** Missing where it was not worth trying. */
  readonly input?: Content;
  /** Missing where the reference gave no answer. */
  readonly trial?: Trial | undefined;
}

/** Tries inputs in order, several at once. What it finds does not depend on how many. */
export class Search {
  /** How many inputs have been drawn and dealt with. */
  runs = 0;
  #unansweredInARow = 0;
  /** The input, for as long as all have been the same. */
  #constantInput: Buffer | false | undefined;

  constructor(
    private readonly trials: Trials,
    private readonly source: InputSource,
    private caps: Scale,
    private readonly listener: Listener,
  ) {}

  /** Goes on to the next input that fails, among those shorter than this many bytes. */
  async next(budget: Budget, shorterThan = Infinity): Promise<Trial | undefined> {
    for (;;) {
      const round = new AbortController();
      const { run, input, trial } = await this.#findFailedOrUnanswered(budget, shorterThan, round.signal).finally(() =>
        round.abort(),
      );
      if (trial ?? !input) return trial;
      await this.#avoidLargeInputs(run, input);
    }
  }

  /** Call it at the end, for a search too short to have warned by itself. */
  warnIfConstant(): void {
    if (!this.#constantInput || this.runs < 2) return;
    this.#constantInput = false;
    const advice = this.source.draws ? '' : ' A generator gets its seed as its argument.';
    this.listener.warn(`the input never varies: the first ${this.runs} are all the same.${advice}`);
  }

  /** The next input that fails or has no answer. */
  async #findFailedOrUnanswered(
    { runs, deadline }: Budget,
    shorterThan: number,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { trials, source, runs: first } = this;
    const { jobs } = trials.tools.workspace;
    // An early failure should not wait for work on much larger inputs.
    const isFull = (unreported: number): boolean =>
      unreported >= Math.min(AHEAD_PER_JOB * jobs, jobs + ((this.runs - first) >> 2));
    const outcomes = inOrder(
      source.inputs(first, runs, this.caps, signal),
      isFull,
      async ([run, drawn]): Promise<Outcome> => {
        const input = await drawn;
        if (input && input.length < shorterThan)
          return { run, input, trial: await trials.try(input, `run ${run + 1}`, signal) };
        if (input) trials.tools.workspace.cache.scratch.release(input);
        return { run };
      },
    );
    for await (const outcome of outcomes) {
      const { input, trial } = outcome;
      this.listener.onRun(++this.runs);
      if (input) this.#trackVariety(input);
      if (input && trial?.result.verdict !== 'AC') return outcome;
      if (trial) trials.release(trial);
      if (trial) this.#unansweredInARow = 0;
      if (performance.now() >= deadline) break;
    }
    return { run: this.runs };
  }

  #trackVariety(input: Content): void {
    this.#constantInput ??= Buffer.isBuffer(input) && input;
    if (this.#constantInput && !haveSameBytes(this.#constantInput, input)) this.#constantInput = false;
    if (this.runs === RUNS_TO_VARY) this.warnIfConstant();
  }

  async #avoidLargeInputs(run: number, input: Content): Promise<void> {
    if (++this.#unansweredInARow > MAX_UNANSWERED_IN_A_ROW)
      throw new JudgeError(`the reference is too slow: it answered none of ${this.#unansweredInARow} inputs in a row`);
    const before = this.caps;
    const { size, bits } = (this.caps = await lowerCaps(this.trials, this.source, { run, input }, before));
    let remedy = 'such inputs are left out';
    if (size < before.size) remedy = `lengths and counts now stay within ${size}`;
    else if (bits < before.bits) remedy = `values now stay within 2^${bits} of their smallest`;
    this.listener.warn(`an input is too large for the reference, so ${remedy}.`);
    this.trials.tools.workspace.cache.scratch.release(input);
  }
}
