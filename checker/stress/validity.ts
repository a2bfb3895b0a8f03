/** Decides which inputs the problem's validators approve, and for which of its groups. */
import type { Content } from '../base/content.js';
import type { LoadedTest, StoredTest, Test } from '../problem/tests.js';
import { InputValidators } from '../run/input-validators.js';
import type { ProblemTools } from '../tools/problem-tools.js';

const MAX_GROUPS = 12;
/** A validator that needs more CPU time than this for any input is an interpreted one. */
const SLOW_MS = 8;
const CHECKED_SHARE = 32;

/** What a new input shares with the tests of a group. */
export interface TestGroup extends Pick<LoadedTest, 'settings' | 'scoring'> {
  /** The folder of its tests, such as "secret/group1". */
  readonly folder?: string | undefined;
}

/** A reference is given neither a test's arguments nor its files, so it could not answer a new input in its place. */
export function hasOwnSetUp({ settings }: Pick<StoredTest, 'settings'>): boolean {
  return settings?.files !== undefined || (settings?.arguments ?? []).length > 0;
}

export function getFolder({ name }: Pick<StoredTest, 'name'>): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('/')));
}

/** A group's folder matters to a new test only if the test needs that group's validator arguments. */
export function getRequiredFolder({ settings, folder }: TestGroup): string | undefined {
  return Object.keys(settings?.validatorArguments ?? []).length > 0 ? folder : undefined;
}

export function toTestGroup(test: StoredTest | Test): TestGroup {
  const folder = getFolder(test);
  return { settings: test.settings, scoring: 'scoring' in test ? test.scoring : undefined, folder };
}

/** One group for each set of validator arguments. The last comes first, since it usually allows most. */
export function listTestGroups(tests: readonly (StoredTest | Test)[]): TestGroup[] {
  const secret = tests.filter(({ isSample }) => !isSample);
  const groups = new Map<string, TestGroup>();
  for (const test of (secret.length > 0 ? secret : tests).toReversed()) {
    const key = JSON.stringify(test.settings?.validatorArguments ?? []);
    if (!groups.has(key) && !hasOwnSetUp(test)) groups.set(key, toTestGroup(test));
  }
  return groups.size > 0 ? [...groups.values()].slice(0, MAX_GROUPS) : [{}];
}

export class Validity {
  /** The first validator's message for the last input that was rejected. */
  lastRejection: string | undefined;

  #calls = 0;

  private constructor(
    private readonly validators: InputValidators,
    readonly groups: readonly TestGroup[],
  ) {}

  static async open(tools: ProblemTools, known: Promise<{ groups: readonly TestGroup[] }>): Promise<Validity> {
    return new Validity(await InputValidators.build(tools, true), (await known).groups);
  }

  /** Whether an approved input is certain to be valid. */
  get isDecisive(): boolean {
    return this.validators.count > 0 && this.validators.skipped.length === 0;
  }

  /** What an approved input's validity rests on. */
  getBasis(isGuessed: boolean): 'validator' | 'format' | 'inferred' {
    if (this.isDecisive) return 'validator';
    return isGuessed ? 'inferred' : 'format';
  }

  /** Whether the validators take so long that only some of the inputs that pass should wait for them. */
  maySkipNext(): boolean {
    return this.validators.startMs > SLOW_MS && ++this.#calls % CHECKED_SHARE !== 0;
  }

  get warnings(): readonly string[] {
    return this.validators.skipped;
  }

  /** The first group for which the validators approve the input. */
  async findGroup(input: Content, groups = this.groups, signal?: AbortSignal): Promise<TestGroup | undefined> {
    if (this.validators.count === 0) return groups[0];
    for (const [index, group] of groups.entries()) {
      const rejection = await this.validators.validate(input, group.settings, signal);
      if (rejection === undefined) return group;
      if (index === 0) this.lastRejection = rejection;
    }
    return undefined;
  }
}
