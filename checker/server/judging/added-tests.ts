/** Adds a test to a problem, so that failing it costs points and the greatest score stays the same. */
import { join } from 'node:path';
import type { Problem } from '../../problem/problem.js';
import { type Group, isGroup, listGroups, listSubtasks, type TestScoring } from '../../problem/scoring.js';
import type { ScriptedTest, StoredTest } from '../../problem/tests.js';
import { getFolder, getRequiredFolder, hasOwnSetUp } from '../../stress/validity.js';

export interface AddedTest {
  /** Also the path of its files in the edit layer, without `.in` and `.ans`. */
  readonly name: string;
  /** In a scoring problem, the group that it joins. */
  readonly subtask?: string | undefined;
  /** The folder of the tests whose validator arguments approved it. */
  readonly folder?: string | undefined;
}

type ListedTest = StoredTest | ScriptedTest;

function listTests({ tests }: Problem): ListedTest[] {
  return [...tests.stored, ...tests.scripted];
}

function listMembers(problem: Problem, group: Group): ListedTest[] {
  const names = new Set(group.members);
  return listTests(problem).filter(({ name }) => names.has(name));
}

function getScoring({ settings }: ListedTest, group: Group): TestScoring | undefined {
  return settings?.scoring ?? group.testScoring;
}

/** A checker that names its own points would not know that its tests are now worth less. */
function canSharePoints(problem: Problem, group: Group): boolean {
  return listMembers(problem, group).every((test) => {
    const { accepted, outOf, checkerScore, rejected = 0 } = getScoring(test, group) ?? {};
    const isScaled = problem.check.kind === 'comparison' || outOf !== undefined || checkerScore === 'forbidden';
    return typeof accepted === 'number' && rejected === 0 && isScaled;
  });
}

function canTakeTest(problem: Problem, group: Group): boolean {
  const { aggregation, grader, maxScore, members } = group;
  if (maxScore === 0 || grader?.custom || aggregation === 'max' || members.some(isGroup)) return false;
  if (listMembers(problem, group).every((test) => test.isSample || hasOwnSetUp(test))) return false;
  return aggregation !== 'sum' || canSharePoints(problem, group);
}

/** The groups of a scoring problem in which one more test would count. */
export function listOpenGroups(problem: Problem): Group[] {
  const subtasks = listSubtasks(problem);
  if (subtasks.length > 0 || !problem.scoring) return subtasks;
  return listGroups(problem.scoring).filter((group) => canTakeTest(problem, group));
}

function replaceGroup(root: Group, old: Group, changed: Group): Group {
  if (root === old) return changed;
  return { ...root, members: root.members.map((one) => (isGroup(one) ? replaceGroup(one, old, changed) : one)) };
}

/** The tests of a group that adds up its points each give the new one an equal part of theirs. */
function sharePoints(problem: Problem, group: Group, name: string): Problem {
  const others = listMembers(problem, group);
  const total = others.reduce((sum, test) => sum + (getScoring(test, group)?.accepted ?? 0), 0);
  const rescore = <Test extends ListedTest>(test: Test): Test => {
    const scoring = test.name === name || others.includes(test) ? getScoring(test, group) : undefined;
    if (!scoring) return test;
    const worth = test.name === name ? total : (scoring.accepted ?? 0) * others.length;
    return { ...test, settings: { ...test.settings, scoring: { ...scoring, accepted: worth / (others.length + 1) } } };
  };
  const { stored, scripted } = problem.tests;
  return { ...problem, tests: { ...problem.tests, stored: stored.map(rescore), scripted: scripted.map(rescore) } };
}

function joinGroup(problem: Problem, root: Group, group: Group, name: string): Problem {
  const { selection, members, aggregation } = group;
  if (selection) {
    // A subtask that lists no tests takes every test that meets its condition.
    const patterns = selection.patterns && [...selection.patterns, name];
    return { ...problem, scoring: replaceGroup(root, group, { ...group, selection: { ...selection, patterns } }) };
  }
  const shared = aggregation === 'sum' ? sharePoints(problem, group, name) : problem;
  return { ...shared, scoring: replaceGroup(root, group, { ...group, members: [...members, name] }) };
}

/** The test whose settings a new one gets: the last of its group, or else of the folder whose arguments approved it. */
export function findModelTest(problem: Problem, group: Group | undefined, folder?: string): ListedTest | undefined {
  if (group && !group.selection) return listMembers(problem, group).findLast((test) => !hasOwnSetUp(test));
  const models = listTests(problem).filter((test) => !hasOwnSetUp(test));
  const isApprover = (test: ListedTest): boolean =>
    folder === undefined
      ? getRequiredFolder({ settings: test.settings, folder: '' }) === undefined
      : getFolder(test) === folder;
  return models.findLast(isApprover) ?? models.at(-1);
}

/** The test is left out if the problem no longer has that group. */
export function addTest(problem: Problem, { name, subtask, folder }: AddedTest, layerFolder: string): Problem {
  const { scoring, tests } = problem;
  const group = listOpenGroups(problem).find((one) => one.name === subtask);
  if (scoring && !group) return problem;
  const model = findModelTest(problem, group, folder);
  const path = join(layerFolder, name);
  const test = { name, isSample: false, input: `${path}.in`, answer: `${path}.ans`, settings: model?.settings };
  // A grader takes its groups in the order in which their tests end.
  const place = group?.grader ? 1 + tests.stored.findLastIndex((one) => group.members.includes(one.name)) : Infinity;
  const extended = { ...problem, tests: { ...tests, stored: tests.stored.toSpliced(place, 0, test) } };
  return scoring && group ? joinGroup(extended, scoring, group, name) : extended;
}
