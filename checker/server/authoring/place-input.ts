/** Finds the subtasks that a new input may join. In a wrong one, it would cost a right partial solution its points. */
import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../../problem/problem.js';
import { type Group, isGroup, listGroups, listSubtasks, type Subtask } from '../../problem/scoring.js';
import type { TestSettings } from '../../problem/tests.js';
import { withWorkspace, type WorkspaceOptions } from '../../program/workspace.js';
import { readsTestGroup } from '../../readers/common/testlib.js';
import { InputValidators } from '../../run/input-validators.js';
import { ProblemTools } from '../../tools/problem-tools.js';
import { findModelTest, listOpenGroups } from '../judging/added-tests.js';

export interface Placement {
  /** The subtasks that can take a test, and that nothing shows the input to be outside of. */
  readonly subtasks: readonly string[];
  /** One of them that the input is known to be valid for. */
  readonly subtask?: string | undefined;
}

/** The last subtask of a Grundy folder that takes a test by its input, which usually allows most. */
export function chooseSearchedSubtask(problem: Problem): Subtask | undefined {
  const subtasks = listSubtasks(problem).filter(({ selection }) => !selection.patterns);
  return subtasks.findLast(({ selection }) => selection.where === undefined) ?? subtasks.at(-1);
}

/** A subtask with a condition can't be made to take an input, so only the one that was searched is offered. */
function placeInFolder(problem: Problem): Placement {
  const subtask = chooseSearchedSubtask(problem)?.name;
  const subtasks = listSubtasks(problem).filter(
    ({ name, selection }) => selection.where === undefined || name === subtask,
  );
  return { subtask, subtasks: subtasks.map(({ name }) => name) };
}

/** Only arguments that no other group gives the validators can tell that an input lies in a package's group. */
async function placeInPackage(tools: ProblemTools, root: Group, input: Buffer): Promise<Placement> {
  const { problem } = tools;
  const validators = await InputValidators.build(tools, true);
  const getSettings = (group: Group): TestSettings | undefined => findModelTest(problem, group)?.settings;
  const allowed: Group[] = [];
  for (const group of listOpenGroups(problem))
    if ((await validators.validate(input, getSettings(group))) === undefined) allowed.push(group);

  const scored = listGroups(root).filter(({ members, maxScore }) => maxScore !== 0 && !members.some(isGroup));
  const readsGroups =
    problem.origin.format !== 'polygon' || problem.validation.validators.some(({ path }) => readsTestGroup(path));
  const isDecisive = validators.count > 0 && validators.skipped.length === 0 && readsGroups;
  const hasOwnArguments = (group: Group): boolean =>
    !scored.some(
      (other) =>
        other !== group &&
        isDeepStrictEqual(getSettings(other)?.validatorArguments ?? [], getSettings(group)?.validatorArguments ?? []),
    );
  const known = allowed.findLast((group) => scored.length === 1 || (isDecisive && hasOwnArguments(group)));
  return { subtask: known?.name, subtasks: allowed.map(({ name }) => name) };
}

export async function placeInput(problem: Problem, input: string, options: WorkspaceOptions): Promise<Placement> {
  const { scoring, folder } = problem;
  if (!scoring || listSubtasks(problem).length > 0) return placeInFolder(problem);
  return withWorkspace(options, [folder], (workspace) =>
    placeInPackage(new ProblemTools(workspace, problem), scoring, Buffer.from(input)),
  );
}
