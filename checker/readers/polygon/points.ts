import { MAX } from '../../base/limits.js';
import { aggregate, type Group, type TestScoring } from '../../problem/scoring.js';
import { requireSoundDependencies } from '../common/dependencies.js';
import { createUnsupportedError } from '../common/unsupported.js';
import type { Element } from './descriptor.js';

const PERCENT = 100;
/** The group of the tests that name none. */
const UNGROUPED = 'tests';

export function readGroup(test: Element): string | undefined {
  return test.get('@group');
}

export function readTestName(test: Element, number: number): string {
  return [readGroup(test) ?? [], number].flat().join('/');
}

/** The groups of a problem that has points. Each test's own scoring is put in `testScorings`. */
export function readScoring(
  testset: Element,
  inPercent: boolean,
  testScorings: Map<string, TestScoring>,
): Group | undefined {
  const tests = testset.all('tests', 'test');
  const declared = testset.all('groups', 'group');
  if (!tests.some((test) => test.get('@points')) && !declared.some((group) => group.number('@points', 0) > 0))
    return undefined;
  const members = new Map(declared.map((group) => [group.require('@name'), new Map<string, number>()]));
  for (const [index, test] of tests.entries()) {
    const name = readGroup(test) ?? UNGROUPED;
    members.set(
      name,
      (members.get(name) ?? new Map<string, number>()).set(readTestName(test, index + 1), test.number('@points', 0)),
    );
  }
  if (members.size > MAX.groups) throw testset.error(`more than the limit of ${MAX.groups} groups`);
  // Where no test has points of its own, the checker's points are all there is.
  const isOpen = [...tests, ...declared].every((element) => element.number('@points', 0) === 0);
  const groups = Array.from(members, ([name, points]): Group => {
    const group = declared.find((element) => element.get('@name') === name);
    const policy = group?.get('@points-policy') ?? 'each-test';
    if (policy !== 'each-test' && policy !== 'complete-group')
      throw createUnsupportedError(testset.file, `the points policy ${policy}`);
    const isWhole = policy === 'complete-group';
    const sum = aggregate('sum', [...points.values()]);
    const maxScore = isWhole && points.size > 0 ? sum || (group?.number('@points', 0) ?? 0) : sum;
    for (const [test, own] of points) {
      const accepted = isWhole ? maxScore : own;
      // A whole group's points are often all put on one of its tests.
      const outOf = inPercent ? PERCENT : own || accepted;
      testScorings.set(
        test,
        isOpen
          ? { accepted, checkerScore: 'free' }
          : outOf > 0
            ? { accepted, checkerScore: 'bounded', outOf }
            : { accepted, checkerScore: 'ignored' },
      );
    }
    const requires = group?.all('dependencies', 'dependency').map((dependency) => dependency.require('@group')) ?? [];
    return {
      name,
      members: [...points.keys()],
      aggregation: isWhole ? 'min' : 'sum',
      maxScore: isOpen ? null : maxScore,
      requires,
    };
  });
  requireSoundDependencies(groups, (message) => testset.error(message));
  const maxScore = isOpen
    ? null
    : aggregate(
        'sum',
        groups.map((group) => group.maxScore ?? 0),
      );
  return { name: '', members: groups, aggregation: 'sum', maxScore };
}
