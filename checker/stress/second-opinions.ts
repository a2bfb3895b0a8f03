/**
 * Where no validator can approve a guessed input, signs that it is invalid: the reference trips a sanitizer on it, or
 * another accepted solution disagrees with the reference. They are looked for only once an input has failed.
 */
import { type Content, haveSameBytes } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { tryRealPath } from '../base/paths.js';
import { readTestFile } from '../base/test-file.js';
import { mustBeAccepted } from '../problem/expectation.js';
import type { LoadedTest, StoredTest } from '../problem/tests.js';
import { build } from '../program/build.js';
import { CompileError } from '../program/compile.js';
import { withSanitizers } from '../program/sanitizers.js';
import type { SourceFile } from '../program/source-file.js';
import { listSolutions } from '../readers/icpc/solutions.js';
import { findSolutionSource } from '../run/solutions.js';
import { Submission } from '../run/submission.js';
import type { TaskType } from '../run/task-type.js';
import { createProgramReference, type Reference } from '../testset/reference.js';
import { createToolBuildOptions, identifyTool } from '../tools/build-tool.js';
import { ToolError } from '../tools/tool.js';
import { isTooLarge, limitReference, type StressReference } from './answers.js';
import { sortBySize } from './input-format.js';

const MAX_OTHER_SOLUTIONS = 2;
/** The sanitizers run on this many stored tests, to learn which faults the reference has on valid inputs too. */
const CALIBRATION_TESTS = 8;
const CALIBRATION_BYTES = 64 * 1024;
/** The place and the kind of a fault, without its values and addresses. */
const FAULT = /[\w./-]+:\d+(?::\d+)?: runtime error: \D{0,20}|AddressSanitizer: [\w-]+|Assertion [^\n]*/;

interface Sanitized {
  readonly reference: Reference;
  readonly usualFaults: ReadonlySet<string>;
}

/** What goes wrong under the sanitizers, if anything does. */
async function findFault(sanitized: Reference, input: Content, answer: Content): Promise<string | undefined> {
  try {
    // Another answer from another build shows undefined behaviour that the sanitizers do not see.
    return haveSameBytes(await sanitized.answer(input, 'a guessed input'), answer) ? undefined : 'another answer';
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    return isTooLarge(error) ? undefined : (FAULT.exec(error.message)?.[0] ?? 'a crash');
  }
}

export class SecondOpinions {
  #sanitized: Promise<Sanitized | undefined> | undefined;
  #solutions: Promise<Submission[]> | undefined;
  #isQuick: Promise<boolean> | undefined;

  constructor(
    private readonly taskType: TaskType,
    private readonly reference: StressReference,
    private readonly tests: readonly StoredTest[],
    /** The submission under test, which may itself be an accepted solution. */
    private readonly submission: SourceFile,
  ) {}

  /** Builds what `doubts` needs. */
  prepare(): Promise<[Sanitized | undefined, Submission[]]> {
    return Promise.all([(this.#sanitized ??= this.#openSanitized()), (this.#solutions ??= this.#openSolutions())]);
  }

  /** Whether there is a sign that the test's input is invalid. */
  async doubts(test: LoadedTest, signal: AbortSignal | undefined): Promise<boolean> {
    const [sanitized, solutions] = await this.prepare();
    const fault = sanitized && (await findFault(sanitized.reference, test.input, test.answer));
    if (fault !== undefined && !sanitized?.usualFaults.has(fault)) return true;
    const results = await Promise.all(solutions.map((solution) => solution.judge(test, { signal })));
    return results.some(({ verdict }) => verdict !== 'AC');
  }

  /** Whether the reference answers the largest stored test. If so, an input that is too large for it is invalid. */
  isReferenceQuick(): Promise<boolean> {
    const answerLargest = async (): Promise<boolean> => {
      const largest = sortBySize(this.tests).at(-1);
      return largest !== undefined && (await this.#tryAnswer(largest)) !== undefined;
    };
    return (this.#isQuick ??= answerLargest());
  }

  async #tryAnswer({ name, input: path }: StoredTest): Promise<{ input: Content; answer: Content } | undefined> {
    const input = readTestFile(path, this.taskType.tools.workspace.cache.scratch);
    try {
      return { input, answer: await this.reference.ordinary.answer(input, name) };
    } catch (error) {
      if (error instanceof ToolError) return undefined;
      throw error;
    }
  }

  /** Undefined unless the reference is C or C++, and this machine has the sanitizers. */
  async #openSanitized(): Promise<Sanitized | undefined> {
    const { tools } = this.taskType;
    const { workspace, problem } = tools;
    const { ordinary, solution } = this.reference;
    const language = ordinary.tool && withSanitizers(ordinary.tool.program.language);
    if (!ordinary.tool || !language) return undefined;
    const { source } = ordinary.tool;
    try {
      const file = solution ?? identifyTool(workspace, problem, source);
      const program = await build(workspace, { ...file, language }, createToolBuildOptions(workspace, problem, source));
      const reference = createProgramReference(tools, limitReference(tools, tools.toTool(source, program)));
      const small = sortBySize(this.tests).filter(({ size }) => size <= CALIBRATION_BYTES);
      const stride = Math.ceil(small.length / CALIBRATION_TESTS);
      const faults = await Promise.all(
        small
          .filter((_, index) => index % stride === 0)
          .map(async (test) => {
            const answered = await this.#tryAnswer(test);
            return (answered && (await findFault(reference, answered.input, answered.answer))) ?? [];
          }),
      );
      return { reference, usualFaults: new Set(faults.flat()) };
    } catch (error) {
      if (error instanceof CompileError || error instanceof UsageError) return undefined;
      throw error;
    }
  }

  async #openSolutions(): Promise<Submission[]> {
    const { tools } = this.taskType;
    const used = [this.reference.ordinary.tool?.source, this.submission.path].map((path) => path && tryRealPath(path));
    const listed = tools.problem.origin.format === 'none' ? [] : listSolutions(tools.problem);
    const opened: Submission[] = [];
    for (const solution of listed.filter(mustBeAccepted).filter(({ path }) => !used.includes(tryRealPath(path)))) {
      const file = await findSolutionSource(tools, solution);
      try {
        if (typeof file !== 'string') opened.push(await Submission.open(tools, file, Promise.resolve(this.taskType)));
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
      }
      if (opened.length === MAX_OTHER_SOLUTIONS) break;
    }
    return opened;
  }
}
