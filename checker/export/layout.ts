/** Where a package's tests go below data/, and the settings of each folder that give the planned scores. */
import type { Problem } from '../problem/problem.js';
import { aggregate, type Group } from '../problem/scoring.js';
import type { Test } from '../problem/tests.js';
import { sanitizeName } from './draft.js';
import type { PackageFormat } from './formats.js';
import { createUnexportableError, listRequired, type PlannedGroup } from './score-plan.js';

export interface TestFolder {
  /** Below data/, which itself is the empty path. */
  readonly path: string;
  /** For its test_group.yaml or testdata.yaml. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** By their names in it, without an extension. */
  readonly tests: ReadonlyMap<string, Test>;
  /** The group whose constraints its tests meet. */
  readonly group?: Group;
  /** It has the score of that group. */
  readonly isScored?: boolean;
}

const NO_TESTS = new Map<string, Test>();

function padNumber(index: number, count: number): string {
  return String(index + 1).padStart(String(count).length, '0');
}

/** A package runs its tests in the order of their names, so each starts with its number. */
function nameTests(tests: readonly Test[], isSample: boolean): Map<string, Test> {
  return new Map(
    tests.map((test, index) => {
      const number = padNumber(index, tests.length);
      // A dot would start the extension.
      const name = test.name.replace(/^secret\//, '').replaceAll('.', '_');
      return [isSample ? number : `${number}-${sanitizeName(name)}`, test];
    }),
  );
}

/** Groups get numbers only if their names would put them in another order. */
function nameFolders(names: readonly string[]): string[] {
  const plain = names.map((name) => sanitizeName(name).replaceAll('.', '_'));
  const padDigits = (name: string): string => name.replaceAll(/\d+/g, (digits) => digits.padStart(24, '0'));
  const isInOrder = plain.every((name, index) => {
    const previous = plain[index - 1] ?? '';
    return previous < name && padDigits(previous) < padDigits(name);
  });
  return isInOrder ? plain : plain.map((name, index) => `${padNumber(index, plain.length)}-${name}`);
}

function sumPoints(groups: readonly PlannedGroup[]): number {
  const points = groups.map((group) => group.points);
  return aggregate('sum', points);
}

function createFolder(
  path: string,
  group: PlannedGroup,
  settings: TestFolder['settings'],
  isScored = true,
): TestFolder {
  return { path, settings, tests: nameTests(group.tests, false), group: group.source, isScored };
}

/** Only a pass-fail group may be required. So a shared group that is required gets a copy that is worth nothing. */
function layOutGroups(problem: Problem, planned: readonly PlannedGroup[]): TestFolder[] {
  const fraction = planned.find(({ points }) => !Number.isInteger(points));
  if (fraction) {
    const advice = ' as 2025-09, whose groups have whole points. Give --format legacy.';
    throw createUnexportableError(problem, `${fraction.points} points for ${fraction.name}`, advice);
  }
  const entries = planned.flatMap((group) => {
    const needsCopy = group.isShared && planned.some(({ requires }) => requires.includes(group));
    return [{ group, isCopy: false }, ...(needsCopy ? [{ group, isCopy: true }] : [])];
  });
  const names = nameFolders(entries.map(({ group, isCopy }) => (isCopy ? `${group.name}-passed` : group.name)));
  const findPath = (required: PlannedGroup): string =>
    required.isSamples ? 'sample' : `secret/${names[entries.findLastIndex(({ group }) => group === required)]}`;
  const folders = entries.map(({ group, isCopy }, index) => {
    const settings = {
      max_score: isCopy ? 0 : group.points,
      score_aggregation: group.isShared && !isCopy ? 'sum' : 'pass-fail',
      require_pass: group.requires.length > 0 ? group.requires.map(findPath) : undefined,
    };
    return createFolder(`secret/${names[index]}`, group, settings, !isCopy);
  });
  const settings = { max_score: sumPoints(planned), score_aggregation: 'sum' };
  return [{ path: 'secret', settings, tests: NO_TESTS }, ...folders];
}

function createLegacySettings(points: number, isShared: boolean): TestFolder['settings'] {
  return {
    on_reject: isShared ? 'continue' : 'break',
    grader_flags: isShared ? 'first_error avg accept_if_any_accepted' : 'first_error min',
    accept_score: points,
    range: `0 ${points}`,
  };
}

/** The legacy format has no requirements. The required tests go before the group's own, and a failure ends the group. */
function layOutLegacyGroup(path: string, group: PlannedGroup): TestFolder[] {
  const own = createLegacySettings(group.points, group.isShared);
  const required = listRequired(group);
  if (required.length === 0) return [createFolder(path, group, own)];
  const names = nameFolders([...required, group].map(({ name }) => name));
  return [
    { path, settings: { on_reject: 'break', grader_flags: 'first_error max', range: own.range }, tests: NO_TESTS },
    ...required.map((other, index) =>
      createFolder(`${path}/${names[index]}`, other, createLegacySettings(0, false), false),
    ),
    createFolder(`${path}/${names.at(-1)}`, group, own),
  ];
}

/** A submission that gets any points must be accepted, or the grader would give it none. */
function layOutLegacyGroups(planned: readonly PlannedGroup[]): TestFolder[] {
  const names = nameFolders(planned.map(({ name }) => name));
  const common = { on_reject: 'continue', range: `0 ${sumPoints(planned)}` };
  return [
    { path: '', settings: { ...common, grader_flags: 'ignore_sample' }, tests: NO_TESTS },
    { path: 'secret', settings: { ...common, grader_flags: 'first_error accept_if_any_accepted' }, tests: NO_TESTS },
    ...planned.flatMap((group, index) => layOutLegacyGroup(`secret/${names[index]}`, group)),
  ];
}

/** The samples come first. `planned` is undefined for a pass-fail problem. */
export function layOutTests(
  problem: Problem,
  tests: readonly Test[],
  planned: readonly PlannedGroup[] | undefined,
  format: PackageFormat,
): TestFolder[] {
  const samples = tests.filter(({ isSample }) => isSample);
  const settings = planned && format === 'legacy' && samples.length > 0 ? createLegacySettings(0, false) : {};
  const sample = { path: 'sample', settings, tests: nameTests(samples, true) };
  if (planned) return [sample, ...(format === 'legacy' ? layOutLegacyGroups(planned) : layOutGroups(problem, planned))];
  const others = tests.filter(({ isSample }) => !isSample);
  // A package must have secret tests.
  return [sample, { path: 'secret', settings: {}, tests: nameTests(others.length > 0 ? others : tests, false) }];
}
