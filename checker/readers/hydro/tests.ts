/** Turns subtasks into tests and groups. */
import { devNull } from 'node:os';
import { basename } from 'node:path';
import { chooseUnusedName } from '../../base/unused-name.js';
import type { TestLimits } from '../../problem/limits.js';
import { aggregate, type Group, type TestScoring } from '../../problem/scoring.js';
import type { StoredTest } from '../../problem/tests.js';
import type { Case, Subtask } from './subtasks.js';

export interface Tests {
  readonly stored: StoredTest[];
  readonly groups: Group[];
  /** The highest limits of any test. */
  readonly limits: TestLimits;
}

function nameGroup(id: number): string {
  return `subtask${id}`;
}

function nameTest({ input, answer }: Case, group: string, taken: ReadonlySet<string>): string {
  const stem = basename(input === devNull ? answer : input).replace(/(?<=.)\.(?:in|txt|in\.txt)$/i, '');
  return taken.has(stem) ? chooseUnusedName(`${group}/${stem}`, (name) => taken.has(name)) : stem;
}

function createScoring(accepted: number, outOf: number): TestScoring {
  return { accepted, checkerScore: 'bounded', outOf };
}

function findHighestLimits(subtasks: readonly Subtask[]): TestLimits {
  const all = subtasks.flatMap(({ cases }) => cases.map(({ limits }) => limits));
  const findHighest = (name: keyof TestLimits): number =>
    aggregate(
      'max',
      all.map((limits) => limits[name]),
    );
  return { timeSeconds: findHighest('timeSeconds'), memoryMib: findHighest('memoryMib') };
}

/**
 * Hydro runs a case once for each subtask that lists it. Here it is one test of them all, unless that could change a
 * score: a checker is told each subtask's points, and a case may have its own points or limits.
 */
export function createTests(subtasks: readonly Subtask[], isCompared: boolean): Tests {
  const limits = findHighestLimits(subtasks);
  const stored: StoredTest[] = [];
  const names = new Set<string>();
  const sharedNames = new Map<string, string>();
  const groups = subtasks.map(({ id, type, score, requires, cases }): Group => {
    const group = nameGroup(id);
    const getWorth = (one: Case): number => (type === 'min' ? Math.min(score, one.score) : one.score);
    const members = cases.map((one) => {
      const isShared = isCompared && type !== 'sum' && one.score === score;
      const key = isShared ? JSON.stringify([one.input, one.answer, one.limits]) : undefined;
      const shared = key === undefined ? undefined : sharedNames.get(key);
      if (shared !== undefined) return shared;
      const name = nameTest(one, group, names);
      names.add(name);
      if (key !== undefined) sharedNames.set(key, name);
      const hasOwnLimits = one.limits.timeSeconds !== limits.timeSeconds || one.limits.memoryMib !== limits.memoryMib;
      const settings = {
        limits: hasOwnLimits ? one.limits : undefined,
        scoring: isShared ? undefined : createScoring(getWorth(one), one.score),
      };
      stored.push({ name, isSample: false, input: one.input, answer: one.answer, settings });
      return name;
    });
    return {
      name: group,
      members,
      aggregation: type,
      maxScore: aggregate(type, cases.map(getWorth)),
      requires: requires.map(nameGroup),
      testScoring: createScoring(score, score),
    };
  });
  return { stored, groups, limits };
}
