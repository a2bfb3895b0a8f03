/** Gives the subtasks of a Grundy folder their tests. */
import { join } from 'node:path';
import { listConditionNames } from '../../generators/notation/input-condition.js';
import type { InputMatches, Match } from '../../generators/notation/match-input.js';
import { contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { inOrder } from '../base/in-order.js';
import { displayPath } from '../base/paths.js';
import { suggest } from '../base/suggest.js';
import { openTestFile, readTestFile } from '../base/test-file.js';
import { digest } from '../cache/cache.js';
import { digestFile } from '../cache/file-digest.js';
import type { Problem } from '../problem/problem.js';
import {
  type Group,
  listSubtasks,
  selectsGeneratedName,
  selectsName,
  type Selection,
  type Subtask,
} from '../problem/scoring.js';
import type { StoredTest } from '../problem/tests.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Bundle } from '../tools/thread/modules.js';
import type { CollectedTest } from './collect-tests.js';

const KIND = 'subtasks';
const TESTS_AHEAD = 2;

/** A subtask with the tests that it selects. */
export interface FilledSubtask {
  readonly subtask: Subtask;
  /** Each has a `match` if the subtask has a condition. */
  readonly tests: readonly { readonly test: StoredTest; readonly match: Match | undefined }[];
  /** Its patterns that find no test. */
  readonly idlePatterns: readonly string[];
}

async function matchTest(
  { workspace: { cache }, thread }: ProblemTools,
  format: Bundle,
  conditions: readonly string[],
  { name, input: path }: StoredTest,
): Promise<InputMatches> {
  const input = readTestFile(path, cache.scratch);
  const caller = { source: format.source, context: `on test ${name}` };
  const found = await thread.call(caller, 'matchConditions', format, conditions, contentToString(input));
  cache.scratch.release(input);
  if (typeof found === 'string')
    throw new JudgeError(`test ${name} breaks the format at ${found}, so its subtasks can't be told`);
  return found;
}

function createConditionError({ folder }: Problem, { name }: Subtask, message: string): JudgeError {
  return new JudgeError(`${displayPath(join(folder, 'problem.yaml'))}: subtask ${name}: ${message}`);
}

/** A name that no test has would restrict nothing, and let every test in. */
function requireKnownNames(problem: Problem, subtask: Subtask, known: readonly string[]): void {
  const { where } = subtask.selection;
  const unknown = (where === undefined ? [] : listConditionNames(where)).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const advice = known.includes(`len(${unknown})`)
    ? `Of a string, a condition sees only len(${unknown}).`
    : `The format's names are: ${known.filter((name) => !name.includes(' ')).join(', ')}.`;
  throw createConditionError(problem, subtask, `no test has a whole number called "${unknown}". ${advice}`);
}

/** For each test, its match with each condition. The cache keeps a problem's last matches, so few tests are parsed. */
async function matchTests(
  tools: ProblemTools,
  conditions: readonly string[],
  tests: readonly StoredTest[],
): Promise<InputMatches[]> {
  const format = conditions.length > 0 ? await tools.format() : undefined;
  if (!format) return [];
  const { cache } = tools.workspace;
  const problemKey = digest(tools.problem.folder);
  const known = (cache.recall(KIND, problemKey) ?? {}) as Readonly<Record<string, InputMatches>>;
  const matching = inOrder(tests, TESTS_AHEAD, async (test) => {
    // This refuses a file that is no test, such as a pipe, before it is hashed.
    openTestFile(test.input);
    const key = digest(format.key, conditions, digestFile(cache, test.input));
    return [key, known[key] ?? (await matchTest(tools, format, conditions, test))] as const;
  });
  const entries = [];
  for await (const entry of matching) entries.push(entry);
  if (entries.some(([key]) => !known[key])) cache.remember(KIND, problemKey, Object.fromEntries(entries));
  return entries.map(([, matches]) => matches);
}

function selectsTest(patterns: Selection['patterns'], { name, generator }: CollectedTest): boolean {
  return generator === undefined ? selectsName(patterns, name) : selectsGeneratedName(patterns, name);
}

/** A group lists its tests by name, so two tests with one name would be in each other's subtasks. */
function requireDistinctNames(tests: readonly CollectedTest[]): void {
  const byName = new Map<string, CollectedTest>();
  for (const test of tests) {
    const other = byName.get(test.name);
    if (other) {
      const [first, second] = [other, test].map(({ generator, input }) => displayPath(generator ?? input));
      throw new JudgeError(
        `${first} and ${second} both give a test called ${test.name}, so its subtasks can't be told. Rename one of them.`,
      );
    }
    byName.set(test.name, test);
  }
}

/** Throws a `JudgeError` if a condition has no clear meaning, since a test could then be misfiled. */
export async function fillSubtasks(tools: ProblemTools, tests: readonly CollectedTest[]): Promise<FilledSubtask[]> {
  const { problem } = tools;
  const subtasks = listSubtasks(problem);
  if (subtasks.length > 0) requireDistinctNames(tests);
  const conditions = [...new Set(subtasks.flatMap(({ selection }) => selection.where ?? []))];
  const found = await matchTests(tools, conditions, tests);
  const names = [...new Set(found.flatMap((one) => one.names))];
  return subtasks.map((subtask) => {
    const { where, patterns } = subtask.selection;
    requireKnownNames(problem, subtask, names);
    // Anybody can print a sample's answer, so a sample earns no share unless the setter lists it.
    const takesSamples = subtask.aggregation !== 'sum' || patterns !== undefined;
    const selected = tests.flatMap((test, index) => {
      if ((test.isSample && !takesSamples) || !selectsTest(patterns, test)) return [];
      const match = where === undefined ? undefined : found[index]?.matches[conditions.indexOf(where)];
      if (match?.fault) throw createConditionError(problem, subtask, `${match.fault} (on test ${test.name})`);
      return match?.isMet === false ? [] : [{ test, match }];
    });
    const idlePatterns = (patterns ?? []).filter((pattern) => !tests.some((test) => selectsTest([pattern], test)));
    return { subtask, tests: selected, idlePatterns };
  });
}

/** An empty subtask must not be free points, nor cost a right solution any. So it passes if every test does. */
export function toGroup({ subtask, tests }: FilledSubtask, all: readonly StoredTest[]): Group {
  const members = (tests.length > 0 ? tests.map(({ test }) => test) : all).map(({ name }) => name);
  const isShared = subtask.aggregation === 'sum' && tests.length > 0;
  const accepted = isShared ? (subtask.maxScore ?? 0) / members.length : null;
  const aggregation = isShared ? 'sum' : 'pass-fail';
  return { ...subtask, members, aggregation, testScoring: { accepted, checkerScore: 'forbidden' } };
}

/** The faults that make a subtask's score differ from what its setter meant. */
export function describeSubtaskFaults(
  { subtask: { name }, tests, idlePatterns }: FilledSubtask,
  all: readonly StoredTest[],
): string[] {
  const folders = [...new Set(all.map((test) => test.name.replace(/^secret\/(?=.*\/)/, '').replace(/\/.*/, '/*')))];
  return [
    ...idlePatterns.map((pattern) => `subtask ${name}: "${pattern}" matches no test. ${suggest(pattern, folders)}`),
    ...(tests.length === 0 ? [`subtask ${name} is empty, so it scores only if every test passes`] : []),
  ];
}
