/** What the exported submissions are expected to get: their folders, and submissions.yaml for the rest. */
import { ProblemJudge } from '../judge/problem-judge.js';
import type { JudgeEvent } from '../judge/result.js';
import {
  type Expectation,
  mustBeAccepted,
  PACKAGE_VERDICTS,
  type PackageVerdict,
  type Solution,
} from '../problem/expectation.js';
import { listGroups } from '../problem/scoring.js';
import type { Test } from '../problem/tests.js';
import { listFolderExpectations } from '../readers/icpc/solutions.js';
import { findSolutionSource } from '../run/solutions.js';
import { listGroupsInScope, listTestsInScope } from '../testset/scope.js';
import type { TestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Draft } from './draft.js';
import type { TestFolder } from './layout.js';
import { listRequired, type PlannedGroup } from './score-plan.js';

const PARTIAL = 'partially_accepted';

/** The tests, and where the package has them. */
export interface PackageTests {
  readonly testSet: TestSet;
  readonly planned: readonly PlannedGroup[] | undefined;
  readonly folders: readonly TestFolder[];
}

type Verdicts = readonly PackageVerdict[] | undefined;

function isSubset(verdicts: Verdicts = PACKAGE_VERDICTS, superset: Verdicts = PACKAGE_VERDICTS): boolean {
  return verdicts.every((verdict) => superset.includes(verdict));
}

/** Several paths as one pattern. */
function joinPaths(paths: readonly string[]): string {
  const [only = ''] = paths;
  if (paths.length === 1) return only;
  const top = ['sample/', 'secret/'].find((prefix) => paths.every((path) => path.startsWith(prefix))) ?? '';
  return `${top}{${paths.map((path) => path.slice(top.length)).join(',')}}`;
}

/** The keys of submissions.yaml for expectations that all hold. */
function mergeKeys(expectations: readonly Expectation[], implied: Expectation = {}): object {
  const permitted = PACKAGE_VERDICTS.filter((one) => expectations.every((own) => isSubset([one], own.permitted)));
  const required = expectations.find((own) => !isSubset(implied.required ?? implied.permitted, own.required))?.required;
  const ranges = expectations.flatMap(({ score }) => (score ? [score] : []));
  const min = Math.max(...ranges.map((range) => range[0]));
  const max = Math.min(...ranges.map((range) => range[1]));
  const keys = {
    permitted: isSubset(implied.permitted, permitted) ? undefined : permitted,
    required,
    score: ranges.length === 0 ? undefined : min === max ? min : [min, max],
    message: expectations.find(({ message }) => message)?.message,
  };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
}

export class PackageExpectations {
  readonly #judge: ProblemJudge;

  constructor(
    private readonly draft: Draft,
    private readonly tools: ProblemTools,
    private readonly tests: PackageTests,
    emit: (event: JudgeEvent) => void,
  ) {
    this.#judge = new ProblemJudge(tools, {}, emit);
  }

  /** The first of the format's folders whose expected verdicts are implied by the solution's own. */
  async chooseFolder(solution: Solution): Promise<string | undefined> {
    const isLegacy = this.draft.format === 'legacy';
    const unscoped = solution.expectations.filter(({ scope }) => scope === undefined);
    if (isLegacy && (await this.#passesSomeGroup(solution))) return PARTIAL;
    const [folder] =
      listFolderExpectations(isLegacy).find(
        ([, { permitted, required }]) =>
          unscoped.some((own) => isSubset(own.permitted, permitted)) &&
          unscoped.some((own) => isSubset(own.required, required)),
      ) ?? [];
    const isPartial = this.tests.planned && unscoped.some((own) => own.isPartial);
    return folder ?? (isPartial && !isLegacy ? 'rejected' : undefined);
  }

  /** What the solution's folder does not say. Undefined if that is nothing. */
  describe({ name, expectations }: Solution, folder: string): object | undefined {
    // A legacy folder that permits more than the solution's own did is as near as that format comes.
    const implied = listFolderExpectations(false).find(([other]) => other === folder)?.[1];
    const isLenient = this.draft.format === 'legacy' && folder !== PARTIAL;
    const byScope = new Map<string, Expectation[]>();
    const add = (scope: string, expectation: Expectation): unknown =>
      byScope.set(scope, [...(byScope.get(scope) ?? []), expectation]);
    for (const { scope, score, ...verdicts } of expectations) {
      if (scope === undefined) add('', isLenient ? { score, message: verdicts.message } : { ...verdicts, score });
      else {
        const ofTests = this.#translateTests(scope);
        const ofGroups = score && this.#translateGroups(scope);
        if (ofTests !== undefined) add(ofTests, verdicts);
        if (ofGroups !== undefined) add(ofGroups, { score });
        if (ofTests === undefined || (score && ofGroups === undefined))
          this.draft.notes.push(
            `What ${name} should get on ${scope} is left out, since the package has no such group.`,
          );
      }
    }
    const entries = [...byScope].flatMap(([scope, own]): [string, unknown][] => {
      const keys = mergeKeys(own, scope === '' ? implied : undefined);
      return scope === '' ? Object.entries(keys) : Object.keys(keys).length > 0 ? [[scope, keys]] : [];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  /** The legacy grader accepts a submission that passes any group, so it has to be run unless that is known. */
  async #passesSomeGroup(solution: Solution): Promise<boolean> {
    const { planned } = this.tests;
    if (!planned || mustBeAccepted(solution) || solution.expectations.length === 0) return false;
    const unscoped = solution.expectations.filter(({ scope }) => scope === undefined);
    if (unscoped.some(({ isPartial, score }) => isPartial === true || (score?.[0] ?? 0) > 0)) return true;
    const file = await findSolutionSource(this.tools, solution);
    if (typeof file === 'string') return false;
    const { tests } = await this.#judge.judge(file);
    const passed = new Set(tests.flatMap(({ name, verdict }) => (verdict === 'AC' ? name : [])));
    const hasPassed = ({ name }: Test): boolean => passed.has(name);
    return planned.some(
      (group) =>
        (group.isShared ? group.tests.some(hasPassed) : group.tests.every(hasPassed)) &&
        listRequired(group).every((other) => other.tests.every(hasPassed)),
    );
  }

  /** A pattern for the folders that have these groups' scores. A group that was split has none. */
  #translateGroups(scope: string): string | undefined {
    const { testSet, folders } = this.tests;
    const paths = listGroupsInScope(testSet, scope).map((source) => {
      const scored = folders.filter(({ isScored }) => isScored);
      const [only, other] = scored.filter(({ group }) => group && listGroups(source).includes(group));
      if (only?.group === source && !other) return only.path;
      return source === testSet.root || source.name === 'secret' ? 'secret' : undefined;
    });
    return paths.length > 0 && !paths.includes(undefined) ? joinPaths(paths as string[]) : undefined;
  }

  /** A pattern for the same tests under their new names. */
  #translateTests(scope: string): string | undefined {
    const { testSet, folders } = this.tests;
    const wanted = new Set(listTestsInScope(testSet, scope));
    const isWhole = ({ tests }: TestFolder): boolean => [...tests.values()].every((test) => wanted.has(test));
    const named = listGroupsInScope(testSet, scope);
    const isNamed = ({ group, isScored }: TestFolder): boolean =>
      isScored === true && named.some((one) => one === group);
    const filled = folders.filter(({ tests }) => tests.size > 0);
    const missing = new Set(wanted);
    const paths: string[] = [];
    for (const folder of new Set([...filled.filter(isNamed), ...filled.filter(isWhole), ...filled])) {
      const own = [...folder.tests].filter(([, test]) => missing.delete(test));
      if (own.length > 0 && isWhole(folder)) paths.push(folder.path);
      else paths.push(...own.map(([name]) => `${folder.path}/${name.replace(/-.*/, '-*')}`));
    }
    return paths.length > 0 ? joinPaths(paths) : undefined;
  }
}
