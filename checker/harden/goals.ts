/** What a test can reach besides a mutant: a bound, a kind of answer, or the two together. */
import type { Traits } from '../../generators/stress/traits.js';
import { type Content, contentToString } from '../base/content.js';
import { KIB, MIB } from '../base/limits.js';
import type { ModuleThread } from '../tools/module-thread.js';
import type { Bundle } from '../tools/thread/modules.js';
import { type AnswerKind, classifyAnswer } from './answer-kinds.js';

const BYTES_PER_CALL = MIB;
/** Only a bound or a kind of answer is worth a larger test. */
const LARGE_BYTES = 16 * KIB;
const MAX_VOCABULARY = 8;
const WEIGHTS = { bound: 4, kind: 4, trait: 2, pair: 1, size: 0.5 };

export interface Goal {
  readonly key: string;
  /** Only if it is to be shown. */
  readonly description?: string;
  readonly weight: number;
}

interface Example {
  readonly input: Content;
  readonly answer: Content;
}

interface Profile {
  readonly traits: Traits | undefined;
  readonly kind: AnswerKind;
  readonly bytes: number;
}

function listGoals({ traits, kind }: Profile, namesWord: boolean): Goal[] {
  const { bounds = [], others = [] } = traits ?? {};
  const answer = kind.describe(namesWord);
  const weigh = (descriptions: readonly string[], weight: number): Goal[] =>
    descriptions.map((description) => ({ key: description, description, weight }));
  return [
    ...weigh(bounds, WEIGHTS.bound),
    ...weigh([answer], WEIGHTS.kind),
    ...weigh(others, WEIGHTS.trait),
    ...weigh(
      [...bounds, ...others].map((trait) => `${trait}, with ${answer}`),
      WEIGHTS.pair,
    ),
    ...weigh(kind.sizes, WEIGHTS.size),
  ];
}

export class Goals {
  private constructor(
    private readonly thread: ModuleThread,
    private readonly format: Bundle | undefined,
    private readonly present: readonly Profile[],
  ) {}

  static async open(thread: ModuleThread, format: Bundle | undefined, tests: readonly Example[]): Promise<Goals> {
    return new Goals(thread, format, await new Goals(thread, format, []).#profile(tests));
  }

  /** For each example, the goals that it reaches and the present tests do not. */
  async listUnreached(examples: readonly Example[]): Promise<Goal[][]> {
    const profiles = await this.#profile(examples);
    const namesWord = new Set([...this.present, ...profiles].map(({ kind }) => kind.word)).size <= MAX_VOCABULARY;
    const reached = new Set(this.present.flatMap((profile) => listGoals(profile, namesWord)).map(({ key }) => key));
    return profiles.map((profile) => {
      const minWeight = profile.bytes > LARGE_BYTES ? WEIGHTS.bound : 0;
      return listGoals(profile, namesWord).filter(({ key, weight }) => weight >= minWeight && !reached.has(key));
    });
  }

  async #profile(examples: readonly Example[]): Promise<Profile[]> {
    const { format } = this;
    const traits: Traits[] = [];
    while (format && traits.length < examples.length) {
      let end = traits.length;
      for (let bytes = 0; end < examples.length && bytes < BYTES_PER_CALL;) bytes += examples[end++]?.input.length ?? 0;
      const texts = examples.slice(traits.length, end).map(({ input }) => contentToString(input));
      for (const own of await this.thread.call(format, 'findTraits', format, texts)) traits.push(own);
    }
    return examples.map(({ input, answer }, index) => ({
      traits: traits[index],
      kind: classifyAnswer(answer),
      bytes: input.length,
    }));
  }
}
