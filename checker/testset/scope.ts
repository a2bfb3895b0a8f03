/** What a key of submissions.yaml stands for, such as `secret/group1`, or `small` in a Grundy folder. */
import { matchesPattern } from '../problem/expectation.js';
import { type Group, listGroups, listSubtasks } from '../problem/scoring.js';
import type { Test } from '../problem/tests.js';
import type { TestSet } from './test-set.js';

/** As in a package, a subtask may be called secret/NAME, and `secret` has the score of the whole problem. */
export function listGroupsInScope({ root, subtasks }: TestSet, scope: string): Group[] {
  const matches = (name: string): boolean => matchesPattern(scope, name, false);
  if (!root) return [];
  if (!subtasks) return listGroups(root).filter(({ name }) => matches(name));
  if (/^secret\/?$/.test(scope)) return [root];
  return listSubtasks({ scoring: root }).filter(({ name }) => matches(name) || matches(`secret/${name}`));
}

/** A subtask's name comes before a generator's. */
export function listTestsInScope(testSet: TestSet, scope: string | undefined): readonly Test[] {
  const { root, subtasks, tests } = testSet;
  const groups = subtasks && scope !== undefined ? listGroupsInScope(testSet, scope) : [];
  if (groups.length === 0) return tests.filter(({ name }) => matchesPattern(scope, name));
  if (groups[0] === root) return tests.filter(({ isSample }) => !isSample);
  return tests.filter((test) => groups.some(({ name }) => test.groups.includes(name)));
}
