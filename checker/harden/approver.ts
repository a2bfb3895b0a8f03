/** Decides whether a new input may become a test, and whether a suspect really fails it. */
import { type Content, contentToString, haveSameBytes } from '../base/content.js';
import { CancelledError, JudgeError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import type { LoadedTest } from '../problem/tests.js';
import type { TestResult } from '../run/result.js';
import type { Runner } from '../run/runner.js';
import type { Submission } from '../run/submission.js';
import { isRefusal, isTooLarge, type StressReference } from '../stress/answers.js';
import type { SecondOpinions } from '../stress/second-opinions.js';
import type { Validity } from '../stress/validity.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Dispute } from './result.js';
import type { Approval, Exposure, Input, Suspect } from './suspect.js';

export const INPUT_NAME = 'a new input';

/** What is added to an input, to see whether the reference reads it. */
const SURPLUS = Buffer.from('\n7'.repeat(64));
const CALIBRATION_TESTS = 4;

export interface Judges {
  /** The present ones. */
  readonly tests: readonly LoadedTest[];
  readonly validity: Validity;
  readonly reference: StressReference;
  /** Only where no validator decides. */
  readonly opinions: SecondOpinions | undefined;
  /** Each of these must pass a new test. */
  readonly solutions: readonly Submission[];
}

export class Approver {
  /** By the program's name, the shortest valid input that a right program fails. */
  readonly disputes = new Map<string, Dispute>();
  readonly #results = new WeakMap<Runner, WeakMap<LoadedTest, Promise<TestResult>>>();

  #readsToEnd: Promise<boolean> | undefined;

  constructor(
    private readonly tools: ProblemTools,
    readonly judges: Judges,
  ) {}

  approve(input: Input): Promise<Approval | null> {
    return (input.approval ??= this.#examine(input).then((approval) => {
      input.isInvalid = approval === null;
      return approval;
    }));
  }

  /** If the suspect does not fail the input after all, that is recorded in `input.catches`. */
  async confirm(suspect: Suspect, input: Input): Promise<Exposure | undefined> {
    const approval = await this.approve(input);
    if (!approval) return undefined;
    const result = await this.#judge(suspect.runner, approval.test);
    const fails = result.verdict !== 'AC' && result.verdict !== 'JE';
    // A schema is slower than its source, so a failure counts only if it comes from the mutant.
    if (fails && (!suspect.control || (await this.#judge(suspect.control, approval.test)).verdict === 'AC')) {
      const exposure = { ...approval, input, result };
      input.catches.add(suspect);
      if (input.bytes.length < (suspect.exposure?.input.bytes.length ?? Infinity)) suspect.exposure = exposure;
      return exposure;
    }
    input.catches.delete(suspect);
    return undefined;
  }

  #judge(runner: Runner, test: LoadedTest): Promise<TestResult> {
    const results = this.#results.get(runner) ?? new WeakMap<LoadedTest, Promise<TestResult>>();
    const result = results.get(test) ?? runner.judge(test);
    this.#results.set(runner, results.set(test, result));
    return result;
  }

  async #examine({ bytes, isGuessed }: Input): Promise<Approval | null> {
    const { validity: validators, opinions, solutions } = this.judges;
    // A format that the user gave may allow more than the problem's own.
    const own = await this.tools.format();
    if (own && (await this.tools.thread.call(own, 'validateInput', own, contentToString(bytes)))) return null;
    const group = await validators.findGroup(bytes);
    const validity = validators.getBasis(isGuessed);
    const answer = group && (await this.#answer(bytes, validity !== 'inferred'));
    if (!answer) return null;
    const test = { name: INPUT_NAME, input: bytes, answer, settings: group.settings, scoring: group.scoring };
    for (const solution of solutions) {
      const { verdict, message } = await solution.judge(test);
      if (verdict === 'AC') continue;
      if (validity !== 'inferred') this.#dispute(solution.file.path, bytes, `${verdict}: ${message}`);
      return null;
    }
    const isDoubted =
      validity === 'inferred' && ((await this.#isCutShort(test)) || (await opinions?.doubts(test, undefined)));
    return isDoubted ? null : { test, group, validity };
  }

  /** Whether the reference reads beyond the input's end, although it does not on a present test. */
  async #isCutShort(test: LoadedTest): Promise<boolean> {
    const readsOn = async ({ input }: LoadedTest): Promise<boolean> => {
      if (!Buffer.isBuffer(input)) return false;
      const [own, other] = await Promise.all(
        [input, Buffer.concat([input, SURPLUS])].map((bytes) => this.#answer(bytes, false)),
      );
      return !own || !other || !haveSameBytes(own, other);
    };
    const { tests } = this.judges;
    this.#readsToEnd ??= Promise.all(
      tests
        .filter(({ input }) => Buffer.isBuffer(input))
        .slice(0, CALIBRATION_TESTS)
        .map(readsOn),
    ).then((all) => all.length === 0 || all.includes(true));
    return !(await this.#readsToEnd) && readsOn(test);
  }

  async #answer(input: Buffer, isValid: boolean): Promise<Content | undefined> {
    const { ordinary } = this.judges.reference;
    try {
      return await ordinary.answer(input, INPUT_NAME);
    } catch (error) {
      if (!(error instanceof JudgeError) || error instanceof CancelledError) throw error;
      const source = ordinary.tool?.source ?? this.tools.problem.reference?.path ?? '';
      if (isValid && !isRefusal(error) && !isTooLarge(error)) this.#dispute(source, input, error.message);
      return undefined;
    }
  }

  #dispute(path: string, input: Buffer, message: string): void {
    const solution = displayPath(path);
    if (input.length < (this.disputes.get(solution)?.input.length ?? Infinity))
      this.disputes.set(solution, { solution, input: contentToString(input), message });
  }
}
