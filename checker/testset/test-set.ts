/** The one step from a problem's description to the tests that are run, with their groups and limits. */
import type { Scratch } from '../base/scratch.js';
import { readTestFile } from '../base/test-file.js';
import type { Limits, TestLimits } from '../problem/limits.js';
import type { Problem } from '../problem/problem.js';
import type { Group, TestScoring } from '../problem/scoring.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type CollectedTest, type CollectOptions, collectTests } from './collect-tests.js';
import { type FilledSubtask, fillSubtasks, toGroup } from './subtasks.js';

export interface TestSet {
  /** In order. A test that is in several groups is listed once. */
  readonly tests: readonly Test[];
  /** The tree of groups. A pass-fail problem has none. */
  readonly root: Group | undefined;
  /** What the subtasks of a Grundy folder select. */
  readonly subtasks?: readonly FilledSubtask[] | undefined;
}

/** A group that a test is a direct member of, with the limits that the group sets or inherits. */
interface Membership {
  readonly group: Group;
  readonly limits: TestLimits;
}

/** Tests that are not stored come from the cache, or are generated into it. */
export async function resolveTestSet(tools: ProblemTools, options: CollectOptions = {}): Promise<TestSet> {
  const { problem } = tools;
  const collected = await collectTests(tools, options);
  const subtasks = options.samples ? [] : await fillSubtasks(tools, collected);
  if (!problem.scoring || subtasks.length === 0) return createTestSet(problem, collected);
  const scoring = { ...problem.scoring, members: subtasks.map((subtask) => toGroup(subtask, collected)) };
  return { ...createTestSet({ ...problem, scoring }, collected), subtasks };
}

export function createTestSet(problem: Problem, collected: readonly CollectedTest[]): TestSet {
  const root = problem.scoring && removeDuplicates(problem.scoring);
  const memberships = new Map<string, Membership[]>();
  if (root) addMemberships(root, problem.limits, memberships);
  const chooseLimits = createLimitChooser(problem);
  const tests = collected.map(({ name, isSample, input, answer, settings, generator, catches, description }): Test => {
    const own = memberships.get(name) ?? [];
    const groups = own.map(({ group }) => group.name);
    const limits = chooseLimits(own, settings?.limits);
    const scoring = settings?.scoring ?? chooseScoring(own);
    return { name, isSample, input, answer, settings, generator, catches, description, groups, limits, scoring };
  });
  return { tests, root };
}

/** Reads the test's files, without a byte order mark and with LF for CRLF. Call `releaseTest` afterwards. */
export function loadTest({ name, input, answer, settings, limits, scoring }: Test, scratch: Scratch): LoadedTest {
  return {
    name,
    input: readTestFile(input, scratch),
    answer: readTestFile(answer, scratch),
    settings,
    limits,
    scoring,
  };
}

export function releaseTest({ input, answer }: LoadedTest, scratch: Scratch): void {
  scratch.release(input, answer);
}

function removeDuplicates(group: Group): Group {
  const members = group.members.map((member) => (typeof member === 'string' ? member : removeDuplicates(member)));
  return { ...group, members: [...new Set(members)] };
}

function addMemberships(group: Group, inherited: TestLimits, memberships: Map<string, Membership[]>): void {
  const limits = { ...inherited, ...group.limits };
  for (const member of group.members) {
    if (typeof member === 'string') memberships.set(member, [...(memberships.get(member) ?? []), { group, limits }]);
    else addMemberships(member, limits, memberships);
  }
}

/** The user's limits come first, then the test's own, then the strictest of its groups', since it is run only once. */
function createLimitChooser(problem: Problem): (memberships: Membership[], own?: Partial<TestLimits>) => Limits {
  const key = ({ timeSeconds, memoryMib }: TestLimits): string => `${timeSeconds} ${memoryMib}`;
  const known = new Map([[key(problem.limits), problem.limits]]);
  return (memberships, own) => {
    if (memberships.length === 0 && !own) return problem.limits;
    const candidates = memberships.length > 0 ? memberships.map(({ limits }) => limits) : [problem.limits];
    const choose = (name: keyof TestLimits): number =>
      problem.forcedLimits?.[name] ?? own?.[name] ?? Math.min(...candidates.map((limits) => limits[name]));
    const chosen = { timeSeconds: choose('timeSeconds'), memoryMib: choose('memoryMib') };
    const limits = known.get(key(chosen)) ?? { ...problem.limits, ...chosen };
    known.set(key(chosen), limits);
    return limits;
  };
}

/** A test is scored as in the group where it is worth most. The `Scorer` scales that down for its other groups. */
function chooseScoring(memberships: readonly Membership[]): TestScoring | undefined {
  const worth = ({ accepted, checkerScore }: TestScoring): number =>
    accepted ?? (checkerScore === 'free' ? Number.MAX_VALUE : -1);
  return memberships.flatMap(({ group }) => group.testScoring ?? []).sort((a, b) => worth(b) - worth(a))[0];
}
