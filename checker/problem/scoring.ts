import { matchesPattern } from './expectation.js';
import type { TestLimits } from './limits.js';

/** A test's share of a group may have no exact decimal for a validator to write. */
export const SCORE_TOLERANCE = 1e-6;

/** How one test of a scoring problem is scored. */
export interface TestScoring {
  /** Its score if the checker accepts and reports none. Null if the checker must report one. */
  readonly accepted: number | null;
  readonly rejected?: number;
  /** What happens to a score that the checker reports. A `bounded` one may not exceed `accepted`. */
  readonly checkerScore: 'forbidden' | 'ignored' | 'bounded' | 'free';
  /** The lowest `free` score. */
  readonly min?: number;
  /** The points that a testlib checker reports for full marks. */
  readonly outOf?: number;
}

/** A legacy ICPC package's own program for the verdict and score of a group. */
export interface CustomGrader {
  readonly path: string;
  readonly arguments: readonly string[];
}

/** How a group of a legacy ICPC package is graded. */
export interface Grader {
  /** A rejected member ends the group. */
  readonly breaks: boolean;
  readonly accepts: 'all' | 'any' | 'always';
  readonly ignoresSample: boolean;
  /** A rejected group has the verdict of its first rejected member, and not of its worst. */
  readonly givesFirstError?: boolean;
  /** It replaces the group's `aggregation`, and all of the above but `breaks`. */
  readonly custom?: CustomGrader;
}

export type Aggregation = 'pass-fail' | 'sum' | 'min' | 'max' | 'avg';

export interface Group {
  /** Empty for the whole problem. */
  readonly name: string;
  /** Subgroups, and tests by name. A test may be in several groups. */
  readonly members: readonly (Group | string)[];
  /** A group that has this gets its members from `resolveTestSet`, once the tests are generated. */
  readonly selection?: Selection;
  readonly aggregation: Aggregation;
  readonly maxScore: number | null;
  /** The groups that must pass for this one to count. */
  readonly requires?: readonly string[];
  readonly grader?: Grader;
  /** For the tests that are its direct members. */
  readonly testScoring?: TestScoring | undefined;
  /** For all the tests below it. */
  readonly limits?: Partial<TestLimits> | undefined;
}

/** Which tests a subtask of a Grundy folder has: those that meet both parts, where it has them. */
export interface Selection {
  /** A condition on the input, in the notation. */
  readonly where?: string | undefined;
  readonly patterns?: readonly string[] | undefined;
}

export type Subtask = Group & { readonly selection: Selection };

export function isGroup(member: Group | string): member is Group {
  return typeof member !== 'string';
}

/** The group and all below it, each before its subgroups. */
export function listGroups(group: Group): Group[] {
  return [group, ...group.members.filter(isGroup).flatMap(listGroups)];
}

/** The subtasks of a Grundy folder. Other problems have none, though they may have groups. */
export function listSubtasks({ scoring }: { readonly scoring?: Group | undefined }): Subtask[] {
  return (scoring?.members ?? []).filter((member): member is Subtask => isGroup(member) && 'selection' in member);
}

/** A pattern need not start with secret/, so one pattern finds a generator's tests and those stored under its name. */
export function selectsName(patterns: Selection['patterns'], name: string): boolean {
  const spellings = [name, name.replace(/^secret\//i, '')];
  return patterns?.some((pattern) => spellings.some((one) => matchesPattern(pattern, one))) ?? true;
}

/** A generated test is a secret one, though its name does not say so. */
export function selectsGeneratedName(patterns: Selection['patterns'], name: string): boolean {
  const ofSecret = patterns?.filter((pattern) => /^secret(?:\/|$)/.test(pattern));
  return selectsName(patterns, name) || selectsName(ofSecret, `secret/${name}`);
}

export function aggregate(aggregation: Exclude<Aggregation, 'pass-fail'>, scores: readonly number[]): number {
  if (scores.length === 0) return 0;
  if (aggregation === 'min' || aggregation === 'max') return scores.reduce((a, b) => Math[aggregation](a, b));
  const sum = scores.reduce((a, b) => a + b);
  // Without the rounding, three thirds of 100 would not make 100.
  return Number((aggregation === 'avg' ? sum / scores.length : sum).toPrecision(11));
}
