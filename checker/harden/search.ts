/** Stresses the survivors: draws inputs until one tells each from a right program. */
import type { Shape } from '../../generators/format/source.js';
import { readHead } from '../base/content.js';
import { MAX } from '../base/limits.js';
import type { InputFormat } from '../stress/input-format.js';
import type { InputSource } from '../stress/input-source.js';
import { limitValues } from '../stress/large-inputs.js';
import type { Approver } from './approver.js';
import { MAX_BATCH_INPUT_BYTES } from './batch-program.js';
import { type Clock, forEachInTime, type IsLate } from './clock.js';
import type { InputPool } from './input-pool.js';
import type { Screen } from './screen.js';
import type { Input, Suspect } from './suspect.js';

const MIN_BLOCK = 16;
const MAX_BLOCK = 2048;
/** Blocks grow until one takes this share of the time that is left. */
const BLOCK_SHARE = 1 / 24;
const MAX_SIZE = 200;
/** A suspect that needs a process for each input gets one input in this many, where others have batches. */
const ALONE_SHARE = 32;
/** Exposed suspects go on for this many inputs, or this many runs in all, to find inputs that catch many at once. */
const SHARED_RUNS = 1500;
const SHARED_BUDGET = 20_000;
/** The search ends after this many runs, if its last find was in the first part of them. */
const MIN_RUNS = 20_000;
const MAX_RUNS = 500_000;
const IDLE_FACTOR = 4;
const CONFIRMATIONS_PER_BLOCK = 3;
const MAX_CONFIRMATIONS = 24;
const MAX_TIMEOUTS = 3;
const LARGE_SHAPES: readonly Shape[] = ['max', 'random', 'equal', 'sorted', 'reversed', 'extremes', 'long', 'min'];
/** These mistakes show only on large inputs. */
const LARGE_MISTAKES = ['narrowing', 'array', 'modulus'];

export interface SearchParts {
  readonly screen: Screen;
  readonly pool: InputPool;
  readonly approver: Approver;
  readonly source: InputSource;
  readonly format: InputFormat | undefined;
  readonly clock: Clock;
  readonly seed: number;
}

export const byLength = (a: Input, b: Input): number => a.bytes.length - b.bytes.length;

export class Search {
  /** The different inputs that were drawn, in order. */
  readonly drawn: Input[] = [];
  readonly #confirmations = new Map<Suspect, number>();
  #runs = 0;
  #caps = { size: MAX_SIZE, bits: Infinity };

  constructor(private readonly parts: SearchParts) {}

  get #jobs(): number {
    return this.parts.screen.taskType.tools.workspace.jobs;
  }

  /** Draws small inputs, in blocks that grow. */
  async drawSmall(survivors: readonly Suspect[], isLate: IsLate): Promise<void> {
    const { pool, clock } = this.parts;
    let lastFind = 0;
    for (let length = MIN_BLOCK; !isLate() && this.#runs < Math.min(MAX_RUNS, MIN_RUNS + IDLE_FACTOR * lastFind);) {
      const startedMs = clock.elapsedMs;
      const isSharing = this.#runs * survivors.filter(({ exposure }) => exposure).length < SHARED_BUDGET;
      const isWanted = (suspect: Suspect): boolean =>
        (!suspect.exposure || (suspect.batch !== undefined && isSharing && this.#runs < SHARED_RUNS)) &&
        (pool.timeouts.get(suspect)?.length ?? 0) < MAX_TIMEOUTS &&
        (this.#confirmations.get(suspect) ?? 0) < MAX_CONFIRMATIONS;
      const suspects = survivors.filter(isWanted);
      if (suspects.length === 0 && this.#runs >= SHARED_RUNS) return;
      const inputs = await this.#draw(length);
      const maxAlone = suspects.some(({ batch }) => batch) ? Math.max(MIN_BLOCK, length / ALONE_SHARE) : length;
      await pool.run(suspects, inputs, isLate, maxAlone);
      if (!isLate()) this.#avoidSlowInputs(inputs);
      if (await this.#expose(suspects, inputs)) lastFind = this.#runs;
      const isQuick = clock.elapsedMs - startedMs < BLOCK_SHARE * clock.remainingMs;
      length = isQuick ? Math.min(2 * length, MAX_BLOCK) : length;
    }
  }

  /** Draws the format's largest inputs. */
  async drawLarge(survivors: readonly Suspect[], isLate: IsLate): Promise<void> {
    const { screen, pool, format, seed } = this.parts;
    const { tools, io } = screen.taskType;
    for (const shape of format && io.kind !== 'interactive' ? LARGE_SHAPES : []) {
      if (isLate() || !format) return;
      const recipe = { seed, maxSize: Infinity, shape, shapes: {} };
      const large = await tools.thread.call(format.bundle, 'drawLargest', format.bundle, recipe, limitValues(format));
      if (typeof large === 'string') continue;
      const { input, isNew } = pool.add(Buffer.from(large.text), format.inferred !== undefined);
      if (!isNew) continue;
      this.drawn.push(input);
      const hidden = survivors.filter(({ exposure, caughtBy }) => !exposure && caughtBy === undefined);
      if (input.bytes.length > MAX_BATCH_INPUT_BYTES) await this.#tryLarge(hidden, input, isLate);
      else await pool.run(hidden, [input], isLate);
      await this.#expose(hidden, [input]);
    }
  }

  /** Tries inputs that come from elsewhere. */
  async tryInputs(survivors: readonly Suspect[], inputs: readonly Input[], isLate: IsLate): Promise<void> {
    const hidden = survivors.filter(({ exposure }) => !exposure);
    await this.parts.pool.run(hidden, inputs, isLate, MIN_BLOCK);
    this.drawn.push(...inputs);
    await this.#expose(hidden, inputs);
  }

  /** Runs each suspect that has only timed out so far up to the real time limit, as long as there is time for that. */
  confirmTimeouts(survivors: readonly Suspect[], isLate: IsLate): Promise<void> {
    const { pool, approver, clock } = this.parts;
    const slow = survivors.filter((one) => !one.exposure && one.caughtBy === undefined && pool.timeouts.has(one));
    return forEachInTime(slow, this.#jobs, isLate, async (suspect) => {
      const input = pool.timeouts
        .get(suspect)
        ?.toSorted(byLength)
        .find(({ isInvalid, beyond }) => !isInvalid && (beyond === undefined || approver.judges.validity.isDecisive));
      if (input && 2 * suspect.runner.timeLimitMs < clock.remainingMs) await approver.confirm(suspect, input);
    });
  }

  async #draw(length: number): Promise<Input[]> {
    const { source, pool } = this.parts;
    const candidates = await source.drawBlock(this.#runs, length, this.#caps);
    this.#runs += length;
    const inputs = candidates.flatMap((candidate) => {
      const added = candidate && pool.add(readHead(candidate.input, MAX.testBytes), candidate.isGuessed);
      return added?.isNew ? added.input : [];
    });
    this.drawn.push(...inputs);
    return inputs;
  }

  /** If most inputs get no answer, the solution is slow on large values or sizes, and they would use up the time. */
  #avoidSlowInputs(inputs: readonly Input[]): void {
    const unanswered = inputs.filter((input) => !this.parts.pool.answers.has(input));
    if (2 * unanswered.length <= inputs.length || inputs.length < MIN_BLOCK) return;
    const { size, bits } = this.#caps;
    this.#caps = { size: Math.max(8, size >> 1), bits: Math.max(8, Math.min(bits, 28) - 4) };
  }

  async #tryLarge(suspects: readonly Suspect[], input: Input, isLate: IsLate): Promise<void> {
    const { screen, pool, approver } = this.parts;
    const test = (await approver.approve(input))?.test;
    if (!test) return;
    pool.answers.set(input, readHead(test.answer, MAX_BATCH_INPUT_BYTES));
    const isLikely = ({ mutation }: Suspect): number => Number(LARGE_MISTAKES.includes(mutation?.mistake ?? ''));
    const likeliestFirst = suspects.toSorted((a, b) => isLikely(b) - isLikely(a));
    const isShareUsed = this.parts.clock.allow(1 / LARGE_SHAPES.length);
    await forEachInTime(likeliestFirst, 2 * this.#jobs, isLate, async (suspect) => {
      if (suspect.mutation && !isLikely(suspect) && isShareUsed()) return;
      const outcome = await screen.runAlone(suspect, test);
      if (outcome === 'failed' || (outcome === 'timed out' && !suspect.mutation)) input.catches.add(suspect);
      else if (outcome === 'timed out') pool.timeouts.set(suspect, [...(pool.timeouts.get(suspect) ?? []), input]);
    });
  }

  /** Confirms the shortest inputs that seem to catch each suspect. Returns whether any is newly exposed. */
  async #expose(suspects: readonly Suspect[], inputs: readonly Input[]): Promise<boolean> {
    const { approver, clock } = this.parts;
    const catching = inputs.filter(({ catches }) => catches.size > 0).sort(byLength);
    const hidden = suspects.filter(({ exposure }) => !exposure);
    await forEachInTime(hidden, 2 * this.#jobs, clock.allow(0.8), async (suspect) => {
      const own = catching.filter(({ catches }) => catches.has(suspect));
      for (let attempt = 0; attempt < CONFIRMATIONS_PER_BLOCK && !suspect.exposure; attempt++) {
        const valid = own.filter(({ isInvalid, catches }) => !isInvalid && catches.has(suspect));
        // Invalid inputs are often the shortest, so later attempts take longer ones.
        const input = valid[Math.floor((attempt * valid.length) / CONFIRMATIONS_PER_BLOCK)];
        if (!input) return;
        this.#confirmations.set(suspect, (this.#confirmations.get(suspect) ?? 0) + 1);
        await approver.confirm(suspect, input);
      }
    });
    return hidden.some(({ exposure }) => exposure);
  }
}
