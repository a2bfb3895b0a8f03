import { pathToFileURL } from 'node:url';
import { NotationError } from '../../generators/notation/scanner.js';
import { notation } from '../../generators/notation/notation.js';
import type { Scale } from '../../generators/format/random-chooser.js';
import { type Content, contentToString } from '../base/content.js';
import { JudgeError, UsageError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import type { Bundle } from '../tools/bundle.js';
import { type Generator, programGenerator } from '../testset/generator.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { Forks } from '../program/python-forks.js';
import type { Runs } from '../sandbox/scheduler.js';

const NOTATION_SOURCE = '--input';
const LARGEST_BATCH = 32;
/** A program's inputs are often all large, so it gets one run in so many where there is another source. */
const PROGRAM_SHARE = 8;

export interface SupplyOptions {
  /** The input format in the one-line notation, in place of the problem's format and generators. */
  readonly input?: string | undefined;
  /** A program that prints an input for the seed that is its argument, in place of all other sources. */
  readonly generator?: string | undefined;
}

function notationModule(text: string): Bundle {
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
export class Supply {
  private constructor(
    private readonly code: ProblemTools,
    private readonly seed: number,
    readonly format: Bundle | undefined,
    readonly programs: readonly Generator[],
    /** The file to blame for a draw, unless only programs supply. */
    private readonly drawer: string | undefined,
    /** Where each of the programs runs. */
    private readonly runs: readonly Runs[],
  ) {}

  static async open(code: ProblemTools, seed: number, { input, generator }: SupplyOptions): Promise<Supply> {
    const format = input === undefined ? await code.format() : notationModule(input);
    const files = input === undefined && generator === undefined ? code.problem.generators.map(({ path }) => path) : [];
    const modules = await Promise.all(files.filter((path) => code.isModule(path)).map((path) => code.bundle(path)));
    const paths = generator === undefined ? files.filter((path) => !code.isModule(path)) : [generator];
    const tools = await Promise.all(paths.map((path) => code.tool(path)));
    const { workspace } = code;
    const runs = await Promise.all(
      tools.map(async ({ launch }) => (await Forks.of(workspace, launch, workspace.tools)) ?? workspace.tools),
    );
    const programs = tools.map((tool, at) => programGenerator(code, tool.on(runs[at] as Runs), format));
    const drawer = generator === undefined ? (format ?? modules[0])?.source : undefined;
    if (drawer !== undefined) await code.thread.call({ source: drawer }, 'startDrawing', format, modules);
    else if (programs.length === 0)
      throw new UsageError('the problem has no format and no generators to draw from. Give --input or --generator.');
    return new Supply(code, seed, format, programs, drawer, runs);
  }

  get draws(): boolean {
    return this.drawer !== undefined;
  }

  /** The input of each run from `first` up to `end`. An input is missing where a program's is above the caps. */
  *inputs(first: number, end: number, most: Scale): Iterable<[run: number, input: Promise<Content | undefined>]> {
    for (let from = first; from < end;) {
      const count = Math.min(LARGEST_BATCH, 1 + ((from - first) >> 4), end - from);
      const batch = this.#draw(from, count, most);
      for (let step = 0; step < count; step++, from++) {
        const drawn = (): Promise<Content | undefined> => batch.then((texts) => texts?.[step]).then(bytesOf);
        const program = this.#programFor(from);
        yield [from, program ? this.#run(program, from, most).then((input) => input ?? drawn()) : drawn()];
      }
    }
  }

  /** What the program makes for this run. */
  make(program: Generator, run: number): Promise<Content> {
    return program.make(String(this.seed + run));
  }

  /** Drops the inputs that are still being made. */
  async cancel(): Promise<void> {
    await Promise.all(this.runs.map((runs) => runs.cancel()));
  }

  #programFor(run: number): Generator | undefined {
    const turn = this.draws ? (run + 1) / PROGRAM_SHARE : run;
    return Number.isInteger(turn) ? this.programs[turn % this.programs.length] : undefined;
  }

  async #run(program: Generator, run: number, most: Scale): Promise<Content | undefined> {
    const { format, code } = this;
    const input = await this.make(program, run);
    if (!format || (await code.thread.call(format, 'fits', format, contentToString(input), most))) return input;
    code.workspace.cache.scratch.release(input);
    return undefined;
  }

  #draw(from: number, count: number, most: Scale): Promise<string[] | undefined> {
    const { drawer: source } = this;
    if (source === undefined) return Promise.resolve(undefined);
    const batch = this.code.thread.call({ source }, 'draw', this.seed, from, count, most).catch((error: unknown) => {
      throw error instanceof JudgeError && source === NOTATION_SOURCE ? new UsageError(error.message) : error;
    });
    batch.catch(() => undefined);
    return batch;
  }
}

function bytesOf(text: string | undefined): Buffer | undefined {
  return text === undefined ? undefined : Buffer.from(text);
}
