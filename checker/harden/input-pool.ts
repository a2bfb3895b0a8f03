/** The new inputs that have been tried, and which suspects each one seems to catch. */
import { readHead } from '../base/content.js';
import { CancelledError, JudgeError } from '../base/errors.js';
import { MIB } from '../base/limits.js';
import { digest } from '../cache/cache.js';
import type { LoadedTest } from '../problem/tests.js';
import type { StressReference } from '../stress/answers.js';
import type { TestGroup } from '../stress/validity.js';
import { INPUT_NAME } from './approver.js';
import { MAX_BATCH_INPUT_BYTES } from './batch-program.js';
import { forEachInTime, type IsLate } from './clock.js';
import type { Assignment, OnOutcome, Screen } from './screen.js';
import { type Answerer, createInput, type Input, type Suspect } from './suspect.js';

const MAX_ANSWER_BYTES = 64 * MIB;
const MAX_KEY_BYTES = 256;

/** Answers with the reference, in a process for each input unless it is a module. */
export function createReferenceAnswerer({ ordinary, forked }: StressReference, screen: Screen): Answerer {
  const { jobs, cache } = screen.taskType.tools.workspace;
  const answerEach: Answerer = async (inputs, isLate) => {
    const answers: (Buffer | undefined)[] = [];
    await forEachInTime(inputs.entries(), 2 * jobs, isLate, async ([index, input]) => {
      try {
        const answer = await (forked?.reference ?? ordinary).answer(input, INPUT_NAME);
        answers[index] = readHead(answer, MAX_ANSWER_BYTES);
        cache.scratch.release(answer);
      } catch (error) {
        if (!(error instanceof JudgeError) || error instanceof CancelledError) throw error;
      }
    });
    return answers;
  };
  return ordinary.answerAll ?? answerEach;
}

export class InputPool {
  /** The inputs on which each suspect took too long. Confirming one costs the whole time limit. */
  readonly timeouts = new Map<Suspect, Input[]>();
  /** A right output for each input that has one. */
  readonly answers = new Map<Input, Buffer>();
  readonly #inputs = new Map<string, Input>();
  readonly #tests = new Map<Answerer, Map<Input, LoadedTest | undefined>>();

  constructor(
    private readonly screen: Screen,
    private readonly group: TestGroup,
    /** For the suspects whose origin has none. */
    private readonly answerer: Answerer,
  ) {}

  /** The same bytes give the same input. */
  add(bytes: Buffer, isGuessed: boolean): { input: Input; isNew: boolean } {
    const key = bytes.length > MAX_KEY_BYTES ? digest(bytes) : bytes.toString('latin1');
    const known = this.#inputs.get(key);
    const input = known ?? createInput(bytes, isGuessed);
    this.#inputs.set(key, input);
    return { input, isNew: !known };
  }

  /** Suspects without a batch run only on the first `maxAlone` inputs. */
  async run(
    suspects: readonly Suspect[],
    inputs: readonly Input[],
    isLate: IsLate,
    maxAlone = Infinity,
  ): Promise<void> {
    const byAnswerer = new Map<Answerer, LoadedTest[]>();
    const inputOf = new Map<LoadedTest, Input>();
    const getAnswerer = ({ origin }: Suspect): Answerer => origin.answerer ?? this.answerer;
    const isSmall = ({ bytes }: Input): boolean => bytes.length <= MAX_BATCH_INPUT_BYTES;
    for (const answerer of new Set(suspects.length > 0 ? suspects.map(getAnswerer) : [this.answerer])) {
      const own = suspects.filter((suspect) => getAnswerer(suspect) === answerer);
      const isBatched = own.length === 0 || own.some(({ batch }) => batch);
      const tests = await this.#answer(
        answerer,
        inputs.filter(isSmall).slice(0, isBatched ? Infinity : maxAlone),
        isLate,
      );
      for (const [input, test] of tests) inputOf.set(test, input);
      byAnswerer.set(answerer, [...tests.values()]);
    }
    const record: OnOutcome = (suspect, test, outcome) => {
      const input = inputOf.get(test) as Input;
      if (outcome === 'failed') input.catches.add(suspect);
      if (outcome === 'timed out') this.timeouts.set(suspect, [...(this.timeouts.get(suspect) ?? []), input]);
      return outcome !== 'timed out';
    };
    const assignments = suspects.map((suspect) => ({ suspect, tests: byAnswerer.get(getAnswerer(suspect)) ?? [] }));
    await Promise.all([
      this.screen.runBatches(
        assignments.filter(({ suspect }) => suspect.batch),
        isLate,
        record,
      ),
      this.#runAlone(
        assignments.filter(({ suspect }) => !suspect.batch),
        maxAlone,
        isLate,
        record,
      ),
    ]);
  }

  /** Input by input, so that a deadline treats the suspects alike. */
  #runAlone(assignments: readonly Assignment[], maxTests: number, isLate: IsLate, record: OnOutcome): Promise<void> {
    const stopped = new Set<Suspect>();
    const count = Math.min(maxTests, Math.max(0, ...assignments.map(({ tests }) => tests.length)));
    function* listRuns(): Generator<[Suspect, LoadedTest]> {
      for (let index = 0; index < count; index++)
        for (const { suspect, tests } of assignments)
          if (index < tests.length && !stopped.has(suspect)) yield [suspect, tests[index] as LoadedTest];
    }
    return forEachInTime(listRuns(), 4 * this.screen.taskType.tools.workspace.jobs, isLate, async ([suspect, test]) => {
      if (!record(suspect, test, await this.screen.runAlone(suspect, test))) stopped.add(suspect);
    });
  }

  /** The inputs that have answers, as tests. */
  async #answer(answerer: Answerer, inputs: readonly Input[], isLate: IsLate): Promise<Map<Input, LoadedTest>> {
    const known = this.#tests.get(answerer) ?? new Map<Input, LoadedTest | undefined>();
    this.#tests.set(answerer, known);
    const missing = inputs.filter((input) => !known.has(input));
    const answers =
      missing.length > 0
        ? await answerer(
            missing.map(({ bytes }) => bytes),
            isLate,
          )
        : [];
    const { settings, scoring } = this.group;
    for (const [index, input] of missing.slice(0, answers.length).entries()) {
      const answer = answers[index];
      if (answer) this.answers.set(input, answer);
      known.set(input, answer && { name: INPUT_NAME, input: input.bytes, answer, settings, scoring });
    }
    return new Map(inputs.flatMap((input) => (known.get(input) ? [[input, known.get(input) as LoadedTest]] : [])));
  }
}
