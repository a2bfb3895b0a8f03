/**
 * Weak tests give too narrow an inferred format, so this draws inputs just beyond it. Without a validator such an input
 * exposes no gap. A few may become tests, each marked with how it breaks the format.
 */
import type { Latitude } from '../../generators/infer/extrapolate.js';
import type { InferredFormat } from '../../generators/infer/infer.js';
import type { Test } from '../problem/tests.js';
import { type InputFormat, readSmallInputs } from '../stress/input-format.js';
import { INFERRED_SOURCE } from '../testset/infer-format.js';
import type { ModuleThread } from '../tools/module-thread.js';
import { createNotationBundle } from '../tools/notation-bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Bundle } from '../tools/thread/modules.js';
import type { IsLate } from './clock.js';
import type { InputPool } from './input-pool.js';
import type { Input } from './suspect.js';

const BLOCKS = [32, 96, 256, 640];
const CAPS = { size: 200, bits: Infinity };
/** Draws start small, and from this run on their values may be as large as the format allows. */
const FIRST_FULL_RUN = 64;

export type Wider = Exclude<Latitude, 'exact'>;

export class Extrapolator {
  readonly #thread: ModuleThread;
  readonly #tests: readonly string[];

  constructor(
    tools: ProblemTools,
    private readonly format: InputFormat,
    private readonly inference: InferredFormat,
    tests: readonly Test[],
  ) {
    this.#thread = tools.borrowThread();
    this.#tests = readSmallInputs(tools, tests);
  }

  getBundle(latitude: Wider): Bundle {
    return createNotationBundle(this.inference[latitude], INFERRED_SOURCE);
  }

  /** Blocks of new inputs that have the wider format, and not the inferred one. */
  async *draw(latitude: Wider, pool: InputPool, seed: number, isLate: IsLate): AsyncGenerator<Input[], void> {
    if (this.inference[latitude] === this.inference[latitude === 'loose' ? 'relaxed' : 'format']) return;
    const { bundle } = this.format;
    const wider = this.getBundle(latitude);
    const sources = { format: wider, isInferred: true, relaxed: undefined, generators: [], tests: this.#tests };
    await this.#thread.call(wider, 'startDrawing', sources);
    let from = latitude === 'rounded' ? FIRST_FULL_RUN : 0;
    for (const length of BLOCKS) {
      if (isLate()) return;
      const drawn = await this.#thread.call(wider, 'draw', seed, from, length, CAPS);
      from += length;
      const texts = drawn.flatMap((input) => input?.text ?? []);
      const faults = await this.#thread.call(bundle, 'findFaults', bundle, texts);
      yield texts.flatMap((text, index) => {
        const added = faults[index] === undefined ? undefined : pool.add(Buffer.from(text), true);
        if (added?.isNew) added.input.beyond = faults[index];
        return added?.isNew ? added.input : [];
      });
    }
  }
}
