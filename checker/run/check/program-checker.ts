import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { KIB, MIB } from '../../base/limits.js';
import { type Content, readHeadText } from '../../base/content.js';
import { ResourcePool } from '../../base/resource-pool.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import type { Tool } from '../../tools/tool.js';
import type { CheckerProgram, InteractorFile } from '../../problem/problem.js';
import type { Job, Pipes, Run } from '../../sandbox/run.js';
import type { LoadedTest } from './checker.js';
import { CheckFolder, type WorkingFiles } from '../../judge/check-folder.js';
import { Desk, desksFolderOf, leftIn } from './check-directory.js';
import { ICPC, NEXT_PASS } from '../../tools/protocols/icpc.js';
import type { Convention, Judgement } from '../../tools/protocols/protocol.js';
import { TESTLIB } from '../../tools/protocols/testlib.js';

const FEEDBACK_BYTES = 64 * KIB;
const LEAST_OUTPUT_MIB = 64;
/** Enough to keep a supervisor's batches full. */
const DESKS_PER_JOB = 48;
const NOTHING = Buffer.alloc(0);

/** An output to check, or the pipes to a submission that may run for `wallMs`. */
type Subject = { readonly output: Content } | { readonly pipes: Pipes; readonly wallMs: number };

/** A check or an interactor that is a program. */
export class ProgramCheck {
  readonly #desks: ResourcePool<Desk>;
  readonly #convention: Convention;
  readonly #resources: WorkingFiles | undefined;
  readonly #folders = new Map<Desk, CheckFolder>();

  private constructor(
    private readonly code: ProblemTools,
    private readonly file: CheckerProgram | InteractorFile,
    private readonly tool: Tool,
  ) {
    const { tools, cache } = code.workspace;
    this.#desks = new ResourcePool(DESKS_PER_JOB * tools.size, () => Promise.resolve(new Desk(cache.scratch)));
    this.#convention = file.protocol === 'testlib' ? TESTLIB : ICPC;
    const { resources = [] } = file;
    this.#resources = resources.length > 0 ? new Map(resources.map((path) => [basename(path), path])) : undefined;
  }

  static async build(code: ProblemTools, file: CheckerProgram | InteractorFile): Promise<ProgramCheck> {
    return new ProgramCheck(code, file, await code.tool(file.path));
  }

  /** Throws a `JudgeError` unless the program accepts or rejects. */
  judge(test: LoadedTest, subject: Subject): Promise<Judgement & { readonly run: Run }> {
    return this.#desks.use(async (desk) => {
      const folder = test.feedback ?? desk.feedback;
      const run = await this.#run(desk, folder, test, subject);
      const names = readdirSync(folder);
      const fileIn = (name: string): string | undefined => {
        const content = names.includes(name) ? leftIn(folder, name) : undefined;
        return content && readHeadText(content, FEEDBACK_BYTES);
      };
      const judgement = run.stop === undefined && run.signal === 0 ? this.#convention.judgement(run, fileIn) : '';
      this.code.workspace.cache.scratch.release(run.output);
      if (folder === desk.feedback) desk.clear(names);
      if (names.includes(NEXT_PASS) && this.code.problem.passes === undefined)
        throw this.tool.failure(
          run,
          `on test ${test.name}`,
          `. It wrote ${NEXT_PASS}, but the problem is not multi-pass.`,
        );
      if (typeof judgement !== 'string') return { ...judgement, run };
      throw this.tool.failure(run, `on test ${test.name}`, judgement && `. ${judgement}`);
    });
  }

  async #run(desk: Desk, feedback: string, test: LoadedTest, subject: Subject): Promise<Run> {
    const { tools, cache } = this.code.workspace;
    const files = test.submission ?? this.#resources;
    if (!files) return tools.run(() => this.#job(desk, feedback, test, subject));
    const working = this.#folders.get(desk) ?? new CheckFolder(cache.scratch);
    this.#folders.set(desk, working);
    const inside = working.open(files, feedback);
    try {
      return await tools.run(() => this.#job(desk, inside, test, subject, working));
    } finally {
      working.close(feedback);
    }
  }

  #job(desk: Desk, feedback: string, test: LoadedTest, subject: Subject, working?: CheckFolder): Job {
    const { launch } = this.tool;
    const [output, pipes] = 'output' in subject ? [subject.output] : [undefined, subject.pipes];
    const words = this.#convention.words({
      input: desk.put('input', test.input),
      answer: desk.put('answer', test.answer),
      feedback,
      output: output && (() => desk.put('output', output)),
    });
    // A testlib interactor takes no options; those of the test are for the checker after it.
    const own = pipes && this.file.protocol === 'testlib' ? [] : (test.settings?.checkArguments ?? this.file.arguments);
    const large = [test.input, test.answer, output ?? NOTHING].flatMap((one) => (Buffer.isBuffer(one) ? [] : one.path));
    const outputBytes = Math.ceil(MIB * Math.max(LEAST_OUTPUT_MIB, this.code.problem.limits.toolOutputMib ?? 0));
    const wallMs = launch.limits.wallMs + ('wallMs' in subject ? subject.wallMs : 0);
    return {
      launch: {
        command: [...launch.command, ...words, ...own],
        environment: launch.environment,
        folder: working?.path ?? feedback,
        readable: [
          ...launch.readable,
          { kind: 'visible', path: desksFolderOf(this.code.workspace.cache.scratch) },
          desk.path,
          ...large,
          ...(working?.linked ?? []),
          ...(pipes ? [pipes.stdin] : []),
        ],
        writable: pipes ? [pipes.stdout] : [],
        limits: { ...launch.limits, wallMs, diskBytes: outputBytes },
      },
      input: pipes ?? (this.#convention.takesStdin && output ? output : NOTHING),
      outputBytes,
    };
  }
}
