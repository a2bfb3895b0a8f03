import { JudgeError } from '../base/errors.js';
import { type Group, SCORE_TOLERANCE, type TestScoring } from '../problem/scoring.js';
import type { TestResult, Verdict } from '../run/result.js';
import type { TestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { combineGrades, type Grade, isAccepted, runCustomGrader } from './grade.js';
import type { GroupResult } from './result.js';

const NOT_RUN: Grade = { verdict: 'WA', score: 0 };

interface Node {
  readonly group: Group;
  readonly parent: Node | undefined;
  readonly children: Node[];
  /** The grades of its members that count, in the order that they ended. */
  readonly grades: Grade[];
  /** How many of its members have not ended. */
  remaining: number;
  /** No further member can change its score. */
  isDecided: boolean;
  failure?: Verdict;
  /** What its custom grader said, once all its members have ended. */
  customGrade?: Grade;
}

function combine({ group, customGrade }: Node, grades: readonly Grade[]): Grade {
  return group.grader?.custom ? (customGrade ?? NOT_RUN) : combineGrades(group, grades);
}

/** Adds up a scoring problem's tests as they end, in order, and says which need not run. */
export class Scorer {
  readonly #root: Node;
  readonly #nodesByName = new Map<string, Node>();
  /** The groups that each test is a direct member of. */
  readonly #nodesByTest = new Map<string, Node[]>();
  readonly #testScorings: ReadonlyMap<string, TestScoring | undefined>;
  readonly #finalGrades = new Map<Node, Grade>();

  /** The test set must have groups. */
  constructor(
    private readonly tools: ProblemTools,
    { root, tests }: TestSet,
  ) {
    this.#root = this.#createNode(root as Group, undefined);
    this.#testScorings = new Map(tests.map(({ name, scoring }) => [name, scoring]));
  }

  /** Whether the test can no longer count in any of its groups. Once true, it stays true. */
  canSkip(test: string): boolean {
    return this.#nodesByTest.get(test)?.every((node) => this.#isClosed(node)) ?? false;
  }

  /** `result` is undefined for a test that was not run. It is ignored in the groups where it can no longer count. */
  async record(test: string, result?: TestResult): Promise<void> {
    const nodes = this.#nodesByTest.get(test) ?? [];
    const open = nodes.filter((node) => !this.#isClosed(node));
    for (const node of nodes) {
      const counted = open.includes(node) ? result : undefined;
      if (counted && counted.verdict !== 'AC')
        for (let above: Node | undefined = node; above; above = above.parent) above.failure ??= counted.verdict;
      await this.#endMember(node, counted && this.#gradeTest(counted, node.group));
    }
  }

  /** Each group's grade by its name, the whole problem's first. Throws if a score is past its bound. */
  computeGrades(): Map<string, Grade> {
    return new Map(Array.from(this.#nodesByName, ([name, node]) => [name, this.#gradeGroup(node)]));
  }

  /** The verdict that the legacy grader gives the whole submission, if the problem has one. */
  findGraderVerdict(): Verdict | undefined {
    return this.#root.group.grader && this.#gradeGroup(this.#root).verdict;
  }

  /** `fallback` is the verdict for a group that was not run. */
  computeTotals(fallback: Verdict): { score: number; maxScore: number | null; groups: GroupResult[] } {
    const { group } = this.#root;
    // The legacy grader gives a rejected submission nothing, whatever its parts came to.
    const counts = !group.grader || isAccepted(this.#gradeGroup(this.#root));
    const listSubtasks = (node: Node, isCounted: boolean): GroupResult[] => {
      const { name, members, aggregation, maxScore, grader } = node.group;
      if (aggregation === 'sum' && !grader?.custom && node.children.length === members.length)
        return node.children
          .slice(grader?.ignoresSample ? -1 : 0)
          .flatMap((child) => listSubtasks(child, isCounted && !this.#lacksRequirement(node)));
      const grade = this.#gradeGroup(node);
      const { score } = grade;
      const verdict = node.failure ?? node.customGrade?.verdict ?? (isAccepted(grade) ? 'AC' : fallback);
      return members.length > 0 ? [{ name: name || 'all', verdict, score: isCounted ? score : 0, maxScore }] : [];
    };
    const score = counts ? this.#gradeGroup(this.#root).score : 0;
    return { score, maxScore: group.maxScore, groups: listSubtasks(this.#root, counts) };
  }

  #createNode(group: Group, parent: Node | undefined): Node {
    const node: Node = { group, parent, children: [], grades: [], remaining: 0, isDecided: false };
    this.#nodesByName.set(group.name, node);
    for (const member of group.members) {
      if (typeof member === 'string') this.#nodesByTest.set(member, [...(this.#nodesByTest.get(member) ?? []), node]);
      else node.children.push(this.#createNode(member, node));
      if (typeof member === 'string' || member.members.length > 0) node.remaining++;
    }
    return node;
  }

  #isClosed(node: Node | undefined): boolean {
    return node !== undefined && (node.isDecided || this.#lacksRequirement(node) || this.#isClosed(node.parent));
  }

  /** A test in several groups was scored for one of them, and earns the same share of its worth in the others. */
  #gradeTest({ name, verdict, score = 0 }: TestResult, { testScoring }: Group): Grade {
    const scoredAs = this.#testScorings.get(name);
    if (!testScoring || testScoring === scoredAs || (this.#nodesByTest.get(name)?.length ?? 0) < 2)
      return { verdict, score };
    if (verdict !== 'AC' && score === (scoredAs?.rejected ?? 0)) return { verdict, score: testScoring.rejected ?? 0 };
    const { accepted } = testScoring;
    if (accepted === null) return { verdict, score };
    return { verdict, score: scoredAs?.accepted ? (score / scoredAs.accepted) * accepted : accepted };
  }

  async #endMember(node: Node, grade: Grade | undefined): Promise<void> {
    const { name, grader, aggregation } = node.group;
    if (grade && !node.isDecided) {
      node.grades.push(grade);
      const decides = grader
        ? grader.breaks
        : aggregation === 'pass-fail' || (aggregation === 'min' && grade.score === 0);
      node.isDecided = decides && !isAccepted(grade);
    }
    if (--node.remaining > 0) return;
    if (grader?.custom && node.grades.length > 0)
      node.customGrade = await runCustomGrader(this.tools, grader.custom, name, node.grades);
    if (node.parent)
      await this.#endMember(node.parent, node.grades.length > 0 ? combine(node, node.grades) : undefined);
  }

  #lacksRequirement({ group }: Node): boolean {
    return (group.requires ?? []).some((name) => {
      const required = this.#nodesByName.get(name);
      return required?.failure !== undefined || (required?.remaining === 0 && !isAccepted(this.#gradeGroup(required)));
    });
  }

  #gradeGroup(node: Node): Grade {
    const known = this.#finalGrades.get(node);
    if (known) return known;
    const { name, members, maxScore, grader } = node.group;
    // A group may require one whose tests come later, so groups of groups are added up afresh.
    const grades =
      grader || node.children.length === 0 ? node.grades : node.children.map((child) => this.#gradeGroup(child));
    const grade =
      this.#lacksRequirement(node) || (grades.length === 0 && members.length > 0) ? NOT_RUN : combine(node, grades);
    if (isAccepted(grade) && grade.score > (maxScore ?? Infinity) + SCORE_TOLERANCE)
      throw new JudgeError(
        `the score of ${name || 'the submission'} is ${grade.score}, and may be at most ${maxScore ?? 0}`,
      );
    if (this.#root.remaining === 0) this.#finalGrades.set(node, grade);
    return grade;
  }
}
