/** Reduces a tree of groups to a list that both package formats can hold, if that keeps every score. */
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import type { Problem } from '../problem/problem.js';
import { aggregate, type Group, isGroup, listGroups } from '../problem/scoring.js';
import type { Test } from '../problem/tests.js';
import type { TestSet } from '../testset/test-set.js';

/** The package's score is the sum of these groups' scores. */
export interface PlannedGroup {
  /** The group that it is, or is a part of. */
  readonly source: Group;
  readonly name: string;
  readonly tests: readonly Test[];
  readonly points: number;
  /** Each test earns an equal share. Otherwise all must pass. */
  readonly isShared: boolean;
  /** It scores only if all their tests pass, and they have what they require. */
  readonly requires: PlannedGroup[];
  /** It stands for data/sample, which other groups may require. */
  readonly isSamples?: boolean;
}

export function createUnexportableError({ folder }: Problem, feature: string, advice = ''): UsageError {
  return new UsageError(`${displayPath(folder)}: a problem with ${feature} can't be exported${advice}`);
}

class Planner {
  readonly #tests: ReadonlyMap<string, Test>;
  readonly #groups: PlannedGroup[] = [];
  readonly #requiredNames = new Map<PlannedGroup, readonly string[]>();
  readonly #samples: PlannedGroup;

  constructor(
    private readonly problem: Problem,
    private readonly root: Group,
    tests: readonly Test[],
  ) {
    this.#tests = new Map(tests.map((test) => [test.name, test]));
    const samples = tests.filter(({ isSample }) => isSample);
    const empty = { points: 0, isShared: false, requires: [] };
    this.#samples = { ...empty, source: root, name: 'sample', tests: samples, isSamples: true };
  }

  plan(): PlannedGroup[] {
    const { root } = this;
    const [sample, secret] = ['sample', 'secret'].map((name) =>
      root.members.filter(isGroup).find((group) => group.name === name),
    );
    if (this.problem.origin.format !== 'icpc' || !secret) this.#add(root, []);
    else this.#add(secret, this.#needsSamples(sample, secret) ? ['sample'] : []);
    for (const [group, names] of this.#requiredNames)
      group.requires.push(...new Set(names.flatMap((name) => this.#findRequired(name))));
    const required = new Set(this.#groups.flatMap(({ requires }) => requires));
    return sortByRequirements(this.#groups.filter((group) => required.has(group) || !isOnlySamples(group)));
  }

  #refuse(feature: string, { name }: Group): never {
    throw createUnexportableError(this.problem, `${feature}${name && ` in ${name}`}`);
  }

  /** The legacy grader gives a rejected submission nothing, so its flags may make the samples a requirement. */
  #needsSamples(sample: Group | undefined, secret: Group): boolean {
    const { root } = this;
    const { grader } = root;
    if (!grader) return false;
    if (grader.custom ?? sample?.grader?.custom) this.#refuse('a custom grader', root);
    const isAlone = grader.ignoresSample || !sample;
    if (!isAlone && !['sum', 'max'].includes(root.aggregation)) this.#refuse(`a "${root.aggregation}" of groups`, root);
    if (grader.accepts !== 'always') this.#requireAcceptedWithPoints(secret);
    if (!sample || (grader.ignoresSample && !grader.breaks)) return false;
    if (listGroups(sample).some(({ maxScore, testScoring }) => maxScore !== 0 || testScoring?.rejected))
      this.#refuse('points for its samples', root);
    const matters = (grader.breaks || grader.accepts === 'all') && sample.grader?.accepts !== 'always';
    if (matters && listGroups(sample).some((group) => group.grader?.accepts !== 'all'))
      this.#refuse('a grader that forgives some tests', sample);
    return matters;
  }

  /** Throws if the group can be rejected although it has points, which would then be lost. */
  #requireAcceptedWithPoints(group: Group): void {
    const { grader, members, aggregation, maxScore } = group;
    const subgroups = members.filter(isGroup);
    if (grader?.accepts === 'always' || maxScore === 0 || (subgroups.length === 0 && aggregation === 'min')) return;
    if (grader?.accepts === 'all' && members.length > 1 && !grader.custom)
      this.#refuse('a grader that gives no points after any failed test', group);
    for (const subgroup of subgroups) this.#requireAcceptedWithPoints(subgroup);
  }

  #add(group: Group, inherited: readonly string[]): void {
    const { members, aggregation, grader } = group;
    const requires = [...inherited, ...(group.requires ?? [])];
    const subgroups = members.filter(isGroup);
    if (grader?.custom) this.#refuse('a custom grader', group);
    if (subgroups.length === 0) {
      this.#addLeaf(group, requires);
      return;
    }
    if (subgroups.length < members.length) this.#refuse('both tests and groups', group);
    if (aggregation === 'pass-fail' || (members.length > 1 && aggregation !== 'sum'))
      this.#refuse(`a "${aggregation}" of groups`, group);
    if (members.length > 1 && grader?.breaks) this.#refuse('a grader that stops at the first failed group', group);
    for (const subgroup of subgroups) this.#add(subgroup, requires);
  }

  /** What the test earns in this group if it passes. */
  #findWorth(group: Group, test: Test): number {
    const scoring = (test.groups.length > 1 ? group.testScoring : undefined) ?? test.scoring;
    if (scoring?.rejected) this.#refuse('points for a failed test', group);
    if (group.maxScore === null) this.#refuse('scores from its checker', group);
    if (group.aggregation === 'pass-fail') return group.maxScore;
    return scoring?.accepted ?? this.#refuse('scores from its checker', group);
  }

  /** Tests of different worth are split into a group for each worth. */
  #addLeaf(group: Group, requires: readonly string[]): void {
    const { aggregation, grader } = group;
    const tests = group.members.flatMap((name) => (isGroup(name) ? [] : (this.#tests.get(name) ?? [])));
    const worths = tests.map((test) => this.#findWorth(group, test));
    const name = group.name.replace(/^secret\//, '');
    const addPart = (part: Pick<PlannedGroup, 'name' | 'tests' | 'points' | 'isShared'>): void => {
      const planned = { ...part, source: group, requires: [] };
      this.#groups.push(planned);
      this.#requiredNames.set(planned, requires);
    };
    if (tests.length === 0) return;
    if (
      aggregation === 'pass-fail' ||
      aggregation === 'min' ||
      tests.length === 1 ||
      worths.every((one) => one === 0)
    ) {
      addPart({ name, tests, points: aggregate('min', worths), isShared: false });
      return;
    }
    if (aggregation === 'max') this.#refuse('the score of the best test', group);
    if (grader?.breaks) this.#refuse('points up to the first failed test', group);
    const distinct = [...new Set(worths)];
    for (const [index, worth] of distinct.entries()) {
      const own = tests.filter((_, at) => worths[at] === worth);
      const share = aggregation === 'avg' ? worth / tests.length : worth;
      const points = aggregate('sum', [share * own.length]);
      addPart({ name: distinct.length > 1 ? `${name}-${index + 1}` : name, tests: own, points, isShared: points > 0 });
    }
  }

  #findRequired(name: string): PlannedGroup[] {
    const samples = this.#samples;
    const group = listGroups(this.root).find((one) => one.name === name);
    if (this.problem.origin.format === 'icpc' && name === 'sample') return samples.tests.length > 0 ? [samples] : [];
    if (group?.members.length === 0) return (group.requires ?? []).flatMap((other) => this.#findRequired(other));
    const below = group ? listGroups(group) : [];
    return this.#groups
      .filter(({ source }) => below.includes(source))
      .map((part) => {
        const isSamples = isOnlySamples(part) && part.tests.length === samples.tests.length;
        return isSamples && this.#requiredNames.get(part)?.length === 0 ? samples : part;
      });
  }
}

/** Such a group adds nothing to data/sample. */
function isOnlySamples({ points, tests }: PlannedGroup): boolean {
  return points === 0 && tests.every(({ isSample }) => isSample);
}

/** All that the group requires, however indirectly, each after what that requires. */
export function listRequired({ requires }: PlannedGroup, found = new Set<PlannedGroup>()): PlannedGroup[] {
  for (const other of requires) {
    if (found.has(other)) continue;
    listRequired(other, found);
    found.add(other);
  }
  return [...found];
}

/** A package's group may require only earlier ones. */
function sortByRequirements(groups: readonly PlannedGroup[]): PlannedGroup[] {
  return [...new Set(groups.flatMap((group) => [...listRequired(group), group]))].filter(({ isSamples }) => !isSamples);
}

/** Undefined for a pass-fail problem. Throws a `UsageError` that names a rule which a package could not keep. */
export function planScores(problem: Problem, { root, tests, subtasks = [] }: TestSet): PlannedGroup[] | undefined {
  if (!root) return undefined;
  const empty = subtasks.find((filled) => filled.tests.length === 0);
  if (empty) throw createUnexportableError(problem, `an empty subtask, ${empty.subtask.name},`, '. Give it a test.');
  const unscored = tests.find(({ isSample, groups }) => !isSample && groups.length === 0);
  if (unscored)
    throw createUnexportableError(
      problem,
      `a test in no subtask, ${unscored.name},`,
      '. Add a subtask with all tests.',
    );
  const groups = new Planner(problem, root, tests).plan();
  if (groups.length === 0) throw createUnexportableError(problem, 'no points and no secret tests');
  return groups;
}
