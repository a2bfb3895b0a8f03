/** Finds the problems that a class is graded on. */
import { basename, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { listEntries, naturalKey, sortedBy } from '../base/listing.js';
import { displayPath, extensionOf, isWithin, tryStat } from '../base/paths.js';
import type { Problem } from '../problem/problem.js';
import { isDescribed } from '../readers/common/detect.js';
import { listTree } from '../readers/common/folder-tree.js';
import { matchTestFiles } from '../readers/common/match-tests.js';
import { findLemonTasks, type LemonTasks } from '../readers/lemon/find-tasks.js';
import { readTask } from '../readers/lemon/task.js';
import { ARCHIVE_EXTENSIONS, loadProblem } from '../readers/load.js';

const PART_OF_PROBLEM = /^(?:samples?|secret|tests?)$/i;

export interface ClassProblem {
  readonly problem: Problem;
  /** Of two sources for it, the one in a subfolder counts. */
  readonly prefersSubfolder: boolean;
}

export interface ProblemList {
  readonly title: string | undefined;
  readonly problems: readonly ClassProblem[];
  /** The students that a contest file lists. */
  readonly roster: readonly string[];
  readonly warnings: readonly string[];
}

function readLemonContest(name: string, { contest, tasks }: LemonTasks): ProblemList {
  const problems = tasks.map((task) => ({
    problem: readTask(contest, task),
    prefersSubfolder: task.subFolderCheck === true,
  }));
  const inputs = problems.flatMap(({ problem }) => problem.tests.stored.map(({ input }) => input));
  const folders = basename(resolve(name)).toLowerCase() === 'data' ? listEntries(resolve(name)) : [];
  const unused = folders.filter(({ path, isFolder }) => isFolder && !inputs.some((input) => isWithin(path, input)));
  return {
    title: contest.contestTitle || undefined,
    problems,
    roster: (contest.contestants ?? []).map(({ contestantName }) => contestantName),
    warnings: unused.map(
      ({ path }) => `${displayPath(path)} is not graded: no task of ${displayPath(contest.path)} uses it`,
    ),
  };
}

/** The problems in a folder, or else the one that the name stands for. */
function listProblemNames(name: string): string[] {
  if (!tryStat(name)?.isDirectory()) return [name];
  const entries = listEntries(resolve(name));
  const inner = entries.filter(({ path, isFolder }) => isFolder || ARCHIVE_EXTENSIONS.includes(extensionOf(path)));
  if (isDescribed(name, entries) || inner.every((entry) => PART_OF_PROBLEM.test(entry.name))) return [name];
  const { matches } = matchTestFiles(listTree(resolve(name), ({ prefix }) => prefix.split('/').length <= 2));
  if (matches.some(({ key }) => !key.includes('/'))) return [name];
  return sortedBy(inner, (entry) => naturalKey(entry.name)).map(({ path }) => path);
}

async function readProblems(name: string): Promise<ProblemList> {
  const lemon = findLemonTasks(name);
  if (lemon) return readLemonContest(name, lemon);
  const problems: ClassProblem[] = [];
  for (const path of listProblemNames(name))
    problems.push({ problem: await loadProblem(path), prefersSubfolder: false });
  return { title: undefined, problems, roster: [], warnings: [] };
}

/** Each name is a LemonLime contest, a folder of problems, or one problem. */
export async function findProblems(names: readonly string[]): Promise<ProblemList> {
  const lists: ProblemList[] = [];
  for (const name of names) lists.push(await readProblems(name));
  const problems = lists.flatMap((list) => list.problems);
  const ids = problems.map(({ problem }) => problem.id.toLowerCase());
  const repeated = ids.find((id, at) => ids.indexOf(id) < at);
  if (repeated !== undefined)
    throw new UsageError(`two problems are called ${repeated}, so a source of that name could be for either`);
  return {
    title: lists[0]?.title,
    problems,
    roster: lists.flatMap(({ roster }) => roster),
    warnings: lists.flatMap(({ warnings }) => warnings),
  };
}
