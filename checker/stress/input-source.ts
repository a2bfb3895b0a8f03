import { pathToFileURL } from 'node:url';
import type { Scale } from '../../generators/format/random-chooser.js';
import { notation } from '../../generators/notation/notation.js';
import { NotationError } from '../../generators/notation/scanner.js';
import { type Content, contentToString } from '../base/content.js';
import { JudgeError, markHandled, UsageError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import type { Code } from '../problem/code.js';
import { ForkingQueue } from '../program/python-forks.js';
import { createProgramGenerator, type Generator } from '../testset/generator.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Bundle } from '../tools/thread/modules.js';

const NOTATION_SOURCE = '--input';
const MAX_BATCH_LENGTH = 32;
/** A program's inputs are often all large, so it gets one run in this many if there is another source. */
const PROGRAM_SHARE = 8;

export interface InputOptions {
  /** The input format in the one-line notation, in place of the problem's format and generators. */
  readonly input?: string | undefined;
  /** A program that prints an input for the seed that is its argument, in place of all other sources. */
  readonly generator?: string | undefined;
}

function createNotationModule(text: string): Bundle {
  try {
    notation(text);
  } catch (error) {
    throw error instanceof NotationError ? new UsageError(`${NOTATION_SOURCE}: ${error.message}`) : error;
  }
  const library = JSON.stringify(pathToFileURL(installPath('dist', 'generators.js')).href);
  const module = `import { notation } from ${library}; export default notation(${JSON.stringify(text)});`;
  return { source: NOTATION_SOURCE, key: text, url: `data:text/javascript,${encodeURIComponent(module)}` };
}

/** Where the inputs of a stress test come from: a format, modules of generators, and programs. */
export class InputSource {
  private constructor(
    private readonly tools: ProblemTools,
    private readonly seed: number,
    readonly format: Bundle | undefined,
    readonly programs: readonly Generator[],
    /** The file to blame for a draw, unless all inputs come from programs. */
    private readonly drawingSource: string | undefined,
  ) {}

  static async open(tools: ProblemTools, seed: number, { input, generator }: InputOptions): Promise<InputSource> {
    const format = input === undefined ? await tools.format() : createNotationModule(input);
    const files = input === undefined && generator === undefined ? tools.problem.tests.generators : [];
    const listPaths = (kind: Code['kind']): string[] => files.flatMap((file) => (file.kind === kind ? file.path : []));
    const modules = await Promise.all(listPaths('module').map((path) => tools.bundle(path)));
    const programs = await Promise.all(
      (generator === undefined ? listPaths('program') : [generator]).map(async (path) => {
        const tool = await tools.program(path);
        const forks = await ForkingQueue.open(tools.workspace, tool.launch, tool.queue);
        return createProgramGenerator(tools, forks ? tool.withQueue(forks) : tool, format);
      }),
    );
    const drawingSource = generator === undefined ? (format ?? modules[0])?.source : undefined;
    if (drawingSource !== undefined)
      await tools.thread.call({ source: drawingSource }, 'startDrawing', format, modules);
    else if (programs.length === 0)
      throw new UsageError('the problem has no format and no generators to draw from. Give --input or --generator.');
    return new InputSource(tools, seed, format, programs, drawingSource);
  }

  get draws(): boolean {
    return this.drawingSource !== undefined;
  }

  /** The input of each run from `first` up to `end`. An input is missing where a program's is above the caps. */
  *inputs(
    first: number,
    end: number,
    caps: Scale,
    signal?: AbortSignal,
  ): Iterable<[run: number, input: Promise<Content | undefined>]> {
    for (let from = first; from < end;) {
      const count = Math.min(MAX_BATCH_LENGTH, 1 + ((from - first) >> 4), end - from);
      const batch = this.#draw(from, count, caps);
      for (let step = 0; step < count; step++, from++) {
        const drawn = (): Promise<Content | undefined> => batch.then((texts) => texts?.[step]).then(toBytes);
        const program = this.#chooseProgram(from);
        yield [from, program ? this.#run(program, from, caps, signal).then((input) => input ?? drawn()) : drawn()];
      }
    }
  }

  /** What the program makes for this run. */
  generate(program: Generator, run: number, signal?: AbortSignal): Promise<Content> {
    return program.generate(String(this.seed + run), signal);
  }

  #chooseProgram(run: number): Generator | undefined {
    const turn = this.draws ? (run + 1) / PROGRAM_SHARE : run;
    return Number.isInteger(turn) ? this.programs[turn % this.programs.length] : undefined;
  }

  async #run(program: Generator, run: number, caps: Scale, signal?: AbortSignal): Promise<Content | undefined> {
    const { format, tools } = this;
    const input = await this.generate(program, run, signal);
    if (!format || (await tools.thread.call(format, 'fits', format, contentToString(input), caps))) return input;
    tools.workspace.cache.scratch.release(input);
    return undefined;
  }

  #draw(from: number, count: number, caps: Scale): Promise<string[] | undefined> {
    const { drawingSource: source } = this;
    if (source === undefined) return Promise.resolve(undefined);
    const batch = this.tools.thread.call({ source }, 'draw', this.seed, from, count, caps).catch((error: unknown) => {
      throw error instanceof JudgeError && source === NOTATION_SOURCE ? new UsageError(error.message) : error;
    });
    return markHandled(batch);
  }
}

function toBytes(text: string | undefined): Buffer | undefined {
  return text === undefined ? undefined : Buffer.from(text);
}
