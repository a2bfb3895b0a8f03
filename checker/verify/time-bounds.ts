/** Says on which tests a problem's submission must meet the time limit, and on which it must be too slow. */
import type { Expectation } from '../problem/expectation.js';
import type { Problem } from '../problem/problem.js';
import { type Group, isGroup } from '../problem/scoring.js';
import type { TestResult } from '../run/result.js';
import { listTestsInScope } from '../testset/scope.js';
import type { TestSet } from '../testset/test-set.js';
import type { JudgedSolution } from './verification.js';

/** The slowest of these tests is a lower or an upper bound on the time limit. */
export interface TimeBound {
  readonly kind: 'lower' | 'upper';
  readonly tests: readonly TestResult[];
  /** The subtask that the tests are, if the bound comes from its points. */
  readonly group?: string;
}

/** A package with multipliers counts its wrong answers too. Only submissions.yaml can opt out. */
function findKind({ origin, timing }: Problem, { bound, permitted, required }: Expectation): Expectation['bound'] {
  if (timing) return bound;
  if (origin.format === 'grundy' && bound === undefined) return undefined;
  if (permitted?.join() === 'AC') return 'lower';
  return required?.join() === 'TLE' ? 'upper' : undefined;
}

function listGroupsWithPoints(group: Group): Group[] {
  if (group.maxScore === 0) return [];
  return [group, ...group.members.filter(isGroup).flatMap(listGroupsWithPoints)];
}

/** A partial solution must stay too slow for each subtask that it loses by time alone, and keep those that it passes. */
function listSubtaskBounds(root: Group, results: readonly TestResult[], mustKeepPoints: boolean): TimeBound[] {
  const byName = new Map(results.map((result) => [result.name, result]));
  return listGroupsWithPoints(root).flatMap(({ name: group, members }): TimeBound[] => {
    const tests = members.flatMap((member) => (typeof member === 'string' && byName.get(member)) || []);
    const failures = tests.filter(({ verdict }) => verdict !== 'AC');
    if (failures.length === 0) return mustKeepPoints ? [{ kind: 'lower', tests, group }] : [];
    return failures.every(({ verdict }) => verdict === 'TLE') ? [{ kind: 'upper', tests, group }] : [];
  });
}

export function listTimeBounds(problem: Problem, testSet: TestSet, judged: JudgedSolution): TimeBound[] {
  const { solution, result, surprise } = judged;
  const { expectations } = solution;
  const bounds = expectations.flatMap((expectation): TimeBound[] => {
    const kind = findKind(problem, expectation);
    const names = new Set(listTestsInScope(testSet, expectation.scope).map(({ name }) => name));
    // A program that an interactor has rejected may spin until its limit.
    const tests = result.tests.filter(
      ({ name, verdict }) => names.has(name) && (verdict !== 'WA' || problem.io.kind !== 'interactive'),
    );
    // One that only fails in another way says nothing about how slow is too slow.
    const isMisfiled = tests.some(({ verdict }) => verdict !== 'AC') && tests.every(({ verdict }) => verdict !== 'TLE');
    return kind === undefined || (kind === 'upper' && isMisfiled) ? [] : [{ kind, tests }];
  });
  const hasScore = expectations.some(({ score }) => score !== undefined);
  const isPartial = hasScore || expectations.some((expectation) => expectation.isPartial);
  // With an unexpected score, nothing says which subtasks it was meant to pass.
  if (testSet.root && isPartial && surprise === undefined)
    bounds.push(...listSubtaskBounds(testSet.root, result.tests, hasScore || !problem.timing));
  return bounds.filter(({ tests }) => tests.length > 0);
}
