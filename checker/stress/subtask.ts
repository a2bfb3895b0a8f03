/** What is known about the inputs of one subtask, for `--subtask`. */
import { UsageError } from '../base/errors.js';
import { suggest } from '../base/suggest.js';
import { listGroups, listSubtasks, selectsName, type Subtask } from '../problem/scoring.js';
import type { Test } from '../problem/tests.js';
import { readsTestGroup } from '../readers/common/testlib.js';
import { inferProblemFormat, listAvailableTests } from '../testset/infer-format.js';
import { resolveTestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type InputKnowledge, type KnownSubtask, learnInputs, toInputFormat } from './input-format.js';
import type { InputOptions } from './input-source.js';
import { getFolder } from './validity.js';

export interface SubtaskOptions extends InputOptions {
  /** A subtask of a Grundy folder, or a group of a package. */
  readonly subtask?: string | undefined;
}

/** The folder below data/ in which the patterns would find a saved test. */
function findSelectedFolder(patterns: readonly string[]): string | undefined {
  const folders = patterns.map((pattern) => pattern.replace(/^secret\//i, '').replace(/\/\*?$/, ''));
  const isPlain = (folder: string): boolean => /^[\p{L}\p{N}_-]+(?:\/[\p{L}\p{N}_-]+)*$/u.test(folder);
  const found = folders.find(
    (folder) => isPlain(folder) && !/^samples?\b/i.test(folder) && selectsName(patterns, `secret/${folder}/new`),
  );
  return found && `secret/${found}`;
}

/** No rule says which other inputs belong with listed tests, so only their generators can make more. */
async function learnFolderSubtask(tools: ProblemTools, subtask: Subtask, input?: string): Promise<InputKnowledge> {
  const { name, selection } = subtask;
  const { where, patterns } = selection;
  if (where === undefined && patterns === undefined) return learnInputs(tools, input);
  if (input !== undefined)
    throw new UsageError(`--input would replace the format that subtask ${name} rests on. Give only one of the two.`);
  // This also refuses a condition that the format's names do not fit.
  const { tests } = await resolveTestSet(tools);
  const whole = await tools.format();
  const restricted = whole && where !== undefined ? { ...whole, where, key: `${whole.key} ${where}` } : undefined;
  if (!patterns) {
    const stored = tests.filter(({ generator, groups }) => generator === undefined && groups.includes(name));
    return { format: restricted && { bundle: restricted }, tests: stored, subtask: { name, restricted } };
  }
  return {
    format: undefined,
    tests: [],
    subtask: { name, restricted, patterns, folder: findSelectedFolder(patterns) },
  };
}

/** A group may be named without its parents, and without the number that puts it in order. */
function findGroupName(wanted: string, names: readonly string[]): string {
  const spellings = [
    (name: string): string => name,
    (name: string): string => name.replace(/^secret\//, ''),
    (name: string): string => name.replace(/^secret\/(?:\d+-)?/, ''),
  ];
  const [found, other] =
    spellings.map((spell) => names.filter((name) => spell(name) === wanted)).find(({ length }) => length > 0) ?? [];
  if (found !== undefined && other === undefined) return found;
  const short = names.filter((name) => name !== 'secret').map((name) => name.replace(/^secret\//, ''));
  throw new UsageError(`the problem has no subtask "${wanted}". ${suggest(wanted, short)}`);
}

/** In a package, only the arguments of the input validators say which inputs a group allows. */
async function learnPackageGroup(tools: ProblemTools, wanted: string, input?: string): Promise<InputKnowledge> {
  const { scoring, validation, origin, io } = tools.problem;
  const all = await listAvailableTests(tools);
  const names = [...(scoring ? listGroups(scoring).map(({ name }) => name) : []), ...all.map(getFolder)];
  const name = findGroupName(wanted, [...new Set(names)].filter(Boolean));
  const tests = all.filter((test) => test.name.startsWith(`${name}/`));
  const keyOf = ({ settings }: Test): string => JSON.stringify(settings?.validatorArguments ?? []);
  const secret = all.filter(({ isSample }) => !isSample);
  const validators = validation.validators.filter(({ protocol }) => protocol !== 'either');
  const isDefined =
    secret.every((test) => tests.includes(test)) ||
    (new Set(secret.map(keyOf)).size > 1 &&
      validators.some(({ path }) => origin.format !== 'polygon' || readsTestGroup(path)));
  if (!isDefined || tests.length === 0) {
    throw new UsageError(
      `no arguments of an input validator tell ${name} from the other groups, so its inputs are not known. Give --input in place of --subtask.`,
    );
  }
  const own = tests.filter((test) => keyOf(test) === keyOf(tests.at(-1) as Test));
  const subtask = { name, folder: getFolder(own.at(-1) as Test), needsValidator: tests.length < secret.length };
  if (input !== undefined || io.kind === 'interactive')
    return { ...(await learnInputs(tools, input)), tests: own, subtask };
  const inference = await inferProblemFormat(tools, own);
  const unexplained = inference.format === null ? inference : undefined;
  return { format: toInputFormat(inference), unexplained, tests: own, subtask };
}

/** `hasValidator` says that all the problem's input validators run here. */
export function requireKnowable({ name, needsValidator }: KnownSubtask, hasValidator: boolean): void {
  if (needsValidator && !hasValidator)
    throw new UsageError(
      `only the input validators know the inputs of ${name}, and one can't be run here. grundy verify shows why.`,
    );
}

/** As `learnInputs`, but within the subtask if one is named. */
export function learnSubtaskInputs(tools: ProblemTools, { subtask, input }: SubtaskOptions): Promise<InputKnowledge> {
  if (subtask === undefined) return learnInputs(tools, input);
  const { problem } = tools;
  const subtasks = listSubtasks(problem);
  const found = subtasks.find(({ name }) => name === subtask);
  if (found) return learnFolderSubtask(tools, found, input);
  if (
    subtasks.length === 0 &&
    (problem.scoring || problem.origin.format === 'icpc' || problem.origin.format === 'polygon')
  )
    return learnPackageGroup(tools, subtask, input);
  const names = subtasks.map(({ name }) => name);
  const advice = names.length > 0 ? ` "${subtask}". ${suggest(subtask, names)}` : 's';
  return Promise.reject(new UsageError(`the problem has no subtask${advice}`));
}
