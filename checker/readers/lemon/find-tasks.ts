/** Finds the tasks that a folder or a .cdf file stands for. */
import { dirname, resolve } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import type { Problem } from '../../problem/problem.js';
import { type Contest, readContestFile, type Task } from './contest-file.js';
import { findContestFiles } from './detect.js';
import { hasTestsIn, readTask } from './task.js';

export interface LemonTasks {
  readonly contest: Contest;
  readonly tasks: readonly Task[];
}

/** Undefined if no contest file has a task there. */
export function findLemonTasks(name: string): LemonTasks | undefined {
  const path = resolve(name);
  const [first, second] = findContestFiles(name).flatMap((file) => {
    const contest = readContestFile(file);
    const isWhole = [file, dirname(file)].includes(path);
    const tasks = contest.tasks.filter((task) => isWhole || hasTestsIn(contest, task, path));
    return tasks.length > 0 ? { contest, tasks } : [];
  });
  if (first && second) {
    const names = [first, second].map(({ contest }) => displayPath(contest.path));
    throw new UsageError(
      `${names.join(' and ')} both describe ${displayPath(path)}. Give one of them, or move one away.`,
    );
  }
  return first;
}

/** The one task that is there, if there is any. */
export function readLemonProblem(name: string): Problem | undefined {
  const found = findLemonTasks(name);
  if (!found) return undefined;
  const { contest, tasks } = found;
  if (tasks.length === 1) return readTask(contest, tasks[0] as Task);
  const names = tasks.map(({ sourceFileName }) => `data/${sourceFileName}/`);
  throw new UsageError(
    `${displayPath(name)}: it holds ${tasks.length} problems: ${names.join(', ')}. Give one of them, or use "grundy grade".`,
  );
}
