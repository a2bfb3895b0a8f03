/** A problem's subtasks and cases, with the scores and limits that Hydro gives them by default. */
import { devNull } from 'node:os';
import { UsageError } from '../../base/errors.js';
import { MAX } from '../../base/limits.js';
import { displayPath } from '../../base/paths.js';
import type { TestLimits } from '../../problem/limits.js';
import type { CaseConfig, Config, SubtaskConfig } from './config.js';
import type { DataFiles } from './data-files.js';
import { discoverCases } from './discovery.js';

const FULL_SCORE = 100;
const DEFAULT_LIMITS: TestLimits = { timeSeconds: 1, memoryMib: 256 };

export interface Case {
  readonly input: string;
  readonly answer: string;
  readonly score: number;
  readonly limits: TestLimits;
}

export interface Subtask {
  readonly id: number;
  readonly type: 'min' | 'max' | 'sum';
  readonly score: number;
  readonly requires: readonly number[];
  readonly cases: readonly Case[];
}

/** A subtask whose cases have paths for their files. */
type Located = SubtaskConfig & { readonly cases: CaseConfig[] };

/** Those with no score, or with 0, share what the others leave of `total`. It goes in whole points, the odd ones to the last. */
function shareScores(items: readonly Pick<CaseConfig, 'score'>[], total: number): number[] {
  const scores = items.map(({ score }) => score ?? 0);
  let sharers = scores.filter((score) => score === 0).length;
  let rest = Math.max(
    0,
    scores.reduce((left, score) => left - score, total),
  );
  return scores.map((score) => {
    if (score > 0) return score;
    const share = sharers === 1 ? rest : Math.floor(rest / sharers);
    rest -= share;
    sharers--;
    return share;
  });
}

function sortById<Item extends Pick<CaseConfig, 'id'>>(items: readonly Item[]): readonly Item[] {
  return items.every(({ id }) => typeof id === 'number') ? items.toSorted((a, b) => (a.id ?? 0) - (b.id ?? 0)) : items;
}

function locateListedCases(config: Config, files: DataFiles, ignored: string[]): Located[] {
  const subtasks: SubtaskConfig[] = config.cases?.length
    ? [{ type: 'sum', cases: config.cases }]
    : (config.subtasks ?? []);
  const unlisted = new Set(files.top.filter(({ name }) => /\.in$/i.test(name)).map(({ path }) => path));
  const locate = (name: string | null | undefined): string => {
    const path = !name || name === devNull ? devNull : files.require(name, config.path);
    unlisted.delete(path);
    return path;
  };
  const located = subtasks.map((subtask) => ({
    ...subtask,
    cases: (subtask.cases ?? []).map((one) => ({ ...one, input: locate(one.input), output: locate(one.output) })),
  }));
  for (const path of unlisted) ignored.push(`${displayPath(path)} is not judged, since no case lists it`);
  return located;
}

/** The configuration may give the scores and limits of subtasks whose cases are found by their names. */
function addFoundCases(
  { subtasks, path }: Config,
  files: DataFiles,
  isExported: boolean,
  ignored: string[],
): Located[] {
  const byId = new Map<number, Located>();
  for (const [index, subtask] of (subtasks ?? []).entries()) {
    const id = subtask.id ?? index + 1;
    if (byId.has(id)) throw new UsageError(`${displayPath(path)}: two subtasks have the id ${id}`);
    byId.set(id, { ...subtask, id, cases: [] });
  }
  for (const { subtask: id, type, ...found } of discoverCases(files, isExported, ignored)) {
    const subtask = byId.get(id) ?? { id, type, cases: [] };
    byId.set(id, subtask);
    subtask.cases.push(found);
  }
  return [...byId.values()];
}

function applyDefaults(subtask: Located, id: number, score: number, config: Config): Subtask {
  const type = subtask.type ?? 'min';
  const listed = sortById(subtask.cases);
  const shares = shareScores(listed, score);
  const cases = listed.map((one, index) => ({
    input: one.input ?? devNull,
    answer: one.output ?? devNull,
    score: type === 'sum' || one.score ? (shares[index] ?? 0) : score,
    limits: {
      timeSeconds: one.time ?? subtask.time ?? config.time ?? DEFAULT_LIMITS.timeSeconds,
      memoryMib: one.memory ?? subtask.memory ?? config.memory ?? DEFAULT_LIMITS.memoryMib,
    },
  }));
  return { id, type, score, requires: subtask.if ?? [], cases };
}

/** Messages about the tests that are not judged are added to `ignored`. */
export function readSubtasks(config: Config, files: DataFiles, isExported: boolean, ignored: string[]): Subtask[] {
  const fault = (message: string): Error => new UsageError(`${displayPath(config.path)}: ${message}`);
  const listsSubtasks = config.subtasks?.some(({ cases }) => cases?.length) ?? false;
  if (config.cases?.length && config.subtasks?.length) throw fault('it has both "cases" and "subtasks"; keep one');
  const located = sortById(
    listsSubtasks || config.cases?.length
      ? locateListedCases(config, files, ignored)
      : addFoundCases(config, files, isExported, ignored),
  );
  const count = located.reduce((sum, { cases }) => sum + cases.length, 0);
  if (count === 0)
    throw new UsageError(`${displayPath(files.folder)}: no tests. It needs files such as 1.in and 1.out.`);
  if (count > MAX.tests || located.length > MAX.groups)
    throw fault(`more than the limit of ${MAX.tests} tests or ${MAX.groups} subtasks`);
  const scores = shareScores(located, FULL_SCORE);
  const ids = new Set<number>();
  return located.map((subtask, index) => {
    const id = subtask.id ?? index + 1;
    if (ids.has(id)) throw fault(`two subtasks have the id ${id}`);
    if (subtask.cases.length === 0) throw fault(`subtask ${id} has no cases`);
    ids.add(id);
    return applyDefaults(subtask, id, scores[index] ?? 0, config);
  });
}
