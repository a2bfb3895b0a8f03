import type { Scale } from '../../generators/format/random-chooser.js';
import { type Content, contentToString } from '../base/content.js';
import { JudgeError, markHandled, UsageError } from '../base/errors.js';
import { selectsGeneratedName } from '../problem/scoring.js';
import type { GeneratorFile } from '../problem/tests.js';
import { ForkingQueue } from '../program/python-forks.js';
import { createProgramGenerator, type Generator, openGenerator } from '../testset/generator.js';
import { NOTATION_SOURCE } from '../tools/notation-bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Bundle } from '../tools/thread/modules.js';
import { describeUnexplained, type InputFormat, type InputKnowledge, readSmallInputs } from './input-format.js';
import type { Candidate } from './trials.js';

const MAX_BATCH_LENGTH = 32;
/** A program's inputs are often all large, so it gets one run in this many if there is another source. */
const PROGRAM_SHARE = 8;

export interface InputOptions {
  /** The input format in the one-line notation, in place of the problem's format and generators. */
  readonly input?: string | undefined;
  /** A program that prints an input for the seed that is its argument, in place of all other sources. */
  readonly generator?: string | undefined;
}

export interface SourceOptions extends InputOptions {
  readonly seed: number;
  /** A validator approves each input, so more of them may be guesses. */
  readonly hasValidator: boolean;
  /** Leaves out the problem's generators. */
  readonly isFormatOnly?: boolean;
}

/** Undefined where a run has no input. */
type Pending = Promise<Candidate | undefined>;

/** A module has the `names` of the tests to draw from, unless that is all of them. */
type DrawingGenerator = GeneratorFile & { readonly names?: readonly string[] };

/** A program with fixed arguments takes no seed, so it has no new inputs to give. */
async function listDrawingGenerators(tools: ProblemTools, patterns?: readonly string[]): Promise<DrawingGenerator[]> {
  const files = tools.problem.tests.generators.filter(({ calls }) => !calls);
  if (!patterns) return files;
  const selected = files.map(async (file) => {
    if (file.kind === 'program') return selectsGeneratedName(patterns, `${file.name}/any seed`) ? [file] : [];
    const planned = await (await openGenerator(tools, file)).plan();
    const names = planned
      .map(({ name }) => name)
      .filter((name) => selectsGeneratedName(patterns, `${file.name}/${name}`));
    return names.length > 0 ? [{ ...file, names }] : [];
  });
  return (await Promise.all(selected)).flat();
}

/** Where the inputs of a stress test come from: a format, stored tests, modules of generators, and programs. */
export class InputSource {
  private constructor(
    private readonly tools: ProblemTools,
    private readonly seed: number,
    readonly format: InputFormat | undefined,
    readonly programs: readonly Generator[],
    /** The file to blame for a draw, unless all inputs come from programs. */
    private readonly drawingSource: string | undefined,
    private readonly restricted: Bundle | undefined,
  ) {}

  static async open(tools: ProblemTools, known: InputKnowledge, options: SourceOptions): Promise<InputSource> {
    const { input, generator, hasValidator, isFormatOnly } = options;
    const { format, unexplained, subtask } = known;
    const usesOwn = input === undefined && generator === undefined && !isFormatOnly;
    const files = usesOwn ? await listDrawingGenerators(tools, subtask?.patterns) : [];
    const modules = files.filter(({ kind }) => kind === 'module');
    const generators = await Promise.all(modules.map(({ path }) => tools.bundle(path)));
    const paths = files.flatMap(({ kind, path }) => (kind === 'program' ? path : []));
    const written = subtask ? await tools.format() : format?.inferred ? undefined : format?.bundle;
    const programs = await Promise.all(
      (generator === undefined ? paths : [generator]).map(async (path) => {
        const tool = await tools.program(path);
        const forks = await ForkingQueue.open(tools.workspace, tool.launch, tool.queue);
        return createProgramGenerator(tools, forks ? tool.withQueue(forks) : tool, written);
      }),
    );
    const tests = generator === undefined && (format ?? hasValidator) ? readSmallInputs(tools, known.tests) : [];
    const mutated = tests.length > 0 ? 'the stored tests' : undefined;
    const source = generator === undefined ? (format?.bundle.source ?? generators[0]?.source ?? mutated) : undefined;
    if (source !== undefined) {
      const relaxed = hasValidator ? format?.inferred?.relaxed : undefined;
      const sources = {
        format: format?.bundle,
        isInferred: format?.inferred !== undefined,
        relaxed,
        generators,
        tests,
        recipeNames: modules.map(({ names }) => names),
        restricted: subtask?.restricted,
      };
      await tools.thread.call({ source }, 'startDrawing', sources);
    } else if (programs.length === 0) {
      if (subtask?.patterns)
        throw new UsageError(
          `subtask ${subtask.name} lists its tests, and none of their generators can make more. Give --generator.`,
        );
      const reason = unexplained
        ? describeUnexplained(unexplained)
        : 'the problem has no format and no generators to draw from';
      throw new UsageError(`${reason}. Give --input or --generator.`);
    }
    return new InputSource(tools, options.seed, format, programs, source, subtask?.restricted);
  }

  get draws(): boolean {
    return this.drawingSource !== undefined;
  }

  /** The input of each run from `first` up to `end`. */
  *inputs(first: number, end: number, caps: Scale, signal?: AbortSignal): Iterable<[run: number, input: Pending]> {
    for (let from = first; from < end;) {
      const count = Math.min(MAX_BATCH_LENGTH, 1 + ((from - first) >> 4), end - from);
      const batch = this.#draw(from, count, caps);
      for (let step = 0; step < count; step++, from++) {
        const drawn = (): Pending => batch.then((candidates) => candidates[step]);
        const program = this.#chooseProgram(from);
        yield [from, program ? this.#run(program, from, caps, signal).then((input) => input ?? drawn()) : drawn()];
      }
    }
  }

  /** The same inputs as `inputs` gives, all at once. */
  async drawBlock(from: number, count: number, caps: Scale, signal?: AbortSignal): Promise<(Candidate | undefined)[]> {
    const drawn = await this.#draw(from, count, caps);
    if (this.programs.length === 0) return drawn;
    return Promise.all(
      Array.from({ length: count }, async (_, step) => {
        const program = this.#chooseProgram(from + step);
        return (program && (await this.#run(program, from + step, caps, signal))) ?? drawn[step];
      }),
    );
  }

  /** What the program makes for this run. */
  generate(program: Generator, run: number, signal?: AbortSignal): Promise<Content> {
    return program.generate(String(this.seed + run), signal);
  }

  #chooseProgram(run: number): Generator | undefined {
    const turn = this.draws ? (run + 1) / PROGRAM_SHARE : run;
    return Number.isInteger(turn) ? this.programs[turn % this.programs.length] : undefined;
  }

  /** Undefined if the program's input is above the caps, or outside the subtask. */
  async #run(program: Generator, run: number, caps: Scale, signal?: AbortSignal): Pending {
    const { tools, restricted } = this;
    const format = this.format?.bundle;
    const input = await this.generate(program, run, signal);
    const isOutside =
      restricted && (await tools.thread.call(restricted, 'validateInput', restricted, contentToString(input)));
    if (!isOutside && (!format || (await tools.thread.call(format, 'fits', format, contentToString(input), caps))))
      return { input, name: `run ${run + 1}`, isGuessed: false };
    tools.workspace.cache.scratch.release(input);
    return undefined;
  }

  #draw(from: number, count: number, caps: Scale): Promise<(Candidate | undefined)[]> {
    const { drawingSource: source } = this;
    if (source === undefined) return Promise.resolve([]);
    const batch = this.tools.thread.call({ source }, 'draw', this.seed, from, count, caps).then(
      (inputs) =>
        inputs.map(
          (drawn, step) =>
            drawn && { input: Buffer.from(drawn.text), name: `run ${from + step + 1}`, isGuessed: drawn.isGuessed },
        ),
      (error: unknown) => {
        throw error instanceof JudgeError && source === NOTATION_SOURCE ? new UsageError(error.message) : error;
      },
    );
    return markHandled(batch);
  }
}
