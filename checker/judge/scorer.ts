import { JudgeError } from '../base/errors.js';
import { aggregate, type Group } from '../problem/scoring.js';
import type { GroupResult, TestResult, Verdict } from './result.js';
import { SCORE_TOLERANCE } from './test-score.js';

export interface Grade {
  readonly isAccepted: boolean;
  readonly score: number;
}

const NOT_RUN: Grade = { isAccepted: false, score: 0 };

interface Node {
  readonly group: Group;
  readonly parent: Node | undefined;
  readonly children: Node[];
  /** Those of its members that count, as they end. */
  readonly grades: Grade[];
  /** How many of its members have not ended. */
  open: number;
  /** Nothing more in it can change its score. */
  isSettled: boolean;
  failure?: Verdict;
}

/** Adds up a scoring problem's tests as they end, in order, and tells which need not run. */
export class Scorer {
  readonly #root: Node;
  readonly #byName = new Map<string, Node>();
  readonly #homes = new Map<string, Node>();
  readonly #final = new Map<Node, Grade>();

  constructor(root: Group) {
    this.#root = this.#nodeOf(root, undefined);
  }

  /** Whether the test can't count any more. Once true, it stays true. */
  isMoot(test: string): boolean {
    for (let node = this.#homes.get(test); node; node = node.parent)
      if (node.isSettled || this.#isBarred(node)) return true;
    return false;
  }

  /** `result` is missing for a test that was not run. That of a moot test is passed over too. */
  record(test: string, result?: TestResult): void {
    const counted = this.isMoot(test) ? undefined : result;
    const home = this.#homes.get(test);
    if (counted && counted.verdict !== 'AC')
      for (let node = home; node; node = node.parent) node.failure ??= counted.verdict;
    this.#end(home, counted && { isAccepted: counted.verdict === 'AC', score: counted.score ?? 0 });
  }

  /** Each group's grade by its name, the whole problem's first. Throws if a score is past its bound. */
  grades(): Map<string, Grade> {
    return new Map(Array.from(this.#byName, ([name, node]) => [name, this.#gradeOf(node)]));
  }

  /** `fallback` is the verdict for a group that was not run. */
  totals(fallback: Verdict): { score: number; maxScore: number | null; groups: GroupResult[] } {
    const { group } = this.#root;
    // The legacy grader gives a rejected submission nothing, whatever its parts came to.
    const counts = !group.grader || this.#gradeOf(this.#root).isAccepted;
    const subtasks = (node: Node, isCounted: boolean): GroupResult[] => {
      const { name, members, aggregation, maxScore, grader } = node.group;
      if (aggregation === 'sum' && node.children.length === members.length)
        return node.children
          .slice(grader?.ignoresSample ? -1 : 0)
          .flatMap((child) => subtasks(child, isCounted && !this.#isBarred(node)));
      const { isAccepted, score } = this.#gradeOf(node);
      const verdict = node.failure ?? (isAccepted ? 'AC' : fallback);
      return members.length > 0 ? [{ name: name || 'all', verdict, score: isCounted ? score : 0, maxScore }] : [];
    };
    const score = counts ? this.#gradeOf(this.#root).score : 0;
    return { score, maxScore: group.maxScore, groups: subtasks(this.#root, counts) };
  }

  #nodeOf(group: Group, parent: Node | undefined): Node {
    const node: Node = { group, parent, children: [], grades: [], open: 0, isSettled: false };
    this.#byName.set(group.name, node);
    for (const member of group.members) {
      if (typeof member === 'string') this.#homes.set(member, node);
      else node.children.push(this.#nodeOf(member, node));
      if (typeof member === 'string' || member.members.length > 0) node.open++;
    }
    return node;
  }

  #end(node: Node | undefined, grade: Grade | undefined): void {
    if (!node) return;
    const { grader, aggregation } = node.group;
    if (grade && !node.isSettled) {
      node.grades.push(grade);
      const decides = grader
        ? grader.breaks
        : aggregation === 'pass-fail' || (aggregation === 'min' && grade.score === 0);
      node.isSettled = decides && !grade.isAccepted;
    }
    if (--node.open === 0)
      this.#end(node.parent, node.grades.length > 0 ? this.#combine(node, node.grades) : undefined);
  }

  #isBarred({ group }: Node): boolean {
    return (group.requires ?? []).some((name) => {
      const required = this.#byName.get(name);
      return required?.failure !== undefined || (required?.open === 0 && !this.#gradeOf(required).isAccepted);
    });
  }

  #combine({ group }: Node, all: readonly Grade[]): Grade {
    const { aggregation, grader, maxScore } = group;
    const grades = grader?.ignoresSample ? all.slice(-1) : all;
    const passed = grades.filter(({ isAccepted }) => isAccepted).length;
    const isAccepted =
      grader?.accepts === 'always' || passed === grades.length || (grader?.accepts === 'any' && passed > 0);
    if (aggregation === 'pass-fail') return { isAccepted, score: isAccepted ? (maxScore ?? 0) : 0 };
    return {
      isAccepted,
      score: aggregate(
        aggregation,
        grades.map(({ score }) => score),
      ),
    };
  }

  #gradeOf(node: Node): Grade {
    const known = this.#final.get(node);
    if (known) return known;
    const { name, members, maxScore, grader } = node.group;
    // A group may require one whose tests come later, so groups of groups are added up afresh.
    const grades =
      grader || node.children.length === 0 ? node.grades : node.children.map((child) => this.#gradeOf(child));
    const grade =
      this.#isBarred(node) || (grades.length === 0 && members.length > 0) ? NOT_RUN : this.#combine(node, grades);
    if (grade.isAccepted && grade.score > (maxScore ?? Infinity) + SCORE_TOLERANCE)
      throw new JudgeError(
        `the score of ${name || 'the submission'} is ${grade.score}, and may be at most ${maxScore ?? 0}`,
      );
    if (this.#root.open === 0) this.#final.set(node, grade);
    return grade;
  }
}
