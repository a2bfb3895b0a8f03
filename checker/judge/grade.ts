/** The result of a test or a group, and how a group's comes from its members'. */
import { FLOAT, quoteToken } from '../../generators/base/tokens.js';
import { readHeadText } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { KIB } from '../base/limits.js';
import { displayPath } from '../base/paths.js';
import { aggregate, type CustomGrader, type Group } from '../problem/scoring.js';
import type { Verdict } from '../run/result.js';
import type { ProblemTools } from '../tools/problem-tools.js';

export interface Grade {
  readonly verdict: Verdict;
  readonly score: number;
}

/** The legacy default grader's order. */
const WORST_FIRST: readonly Verdict[] = ['JE', 'RTE', 'MLE', 'TLE', 'OLE', 'WA'];

export function isAccepted({ verdict }: Grade): boolean {
  return verdict === 'AC';
}

function combineVerdicts({ grader }: Group, grades: readonly Grade[]): Verdict {
  if (grader?.accepts === 'always' || (grader?.accepts === 'any' && grades.some(isAccepted))) return 'AC';
  const failures = grades.filter((grade) => !isAccepted(grade)).map(({ verdict }) => verdict);
  return (grader?.givesFirstError ? failures[0] : WORST_FIRST.find((verdict) => failures.includes(verdict))) ?? 'AC';
}

/** For a group that has no custom grader. */
export function combineGrades(group: Group, all: readonly Grade[]): Grade {
  const { aggregation, grader, maxScore } = group;
  const grades = grader?.ignoresSample ? all.slice(-1) : all;
  const verdict = combineVerdicts(group, grades);
  if (aggregation === 'pass-fail') return { verdict, score: verdict === 'AC' ? (maxScore ?? 0) : 0 };
  const scores = grades.map(({ score }) => score);
  return { verdict, score: aggregate(aggregation, scores) };
}

/** The grader reads a verdict and a score on each line, and prints one such line. Throws a `JudgeError` if it does not. */
export async function runCustomGrader(
  tools: ProblemTools,
  { path, arguments: args }: CustomGrader,
  groupName: string,
  grades: readonly Grade[],
): Promise<Grade> {
  const context = `on ${groupName ? `the group ${groupName}` : 'the whole problem'}`;
  // The format has no codes for these two.
  const lines = grades.map(
    ({ verdict, score }) => `${verdict === 'MLE' || verdict === 'OLE' ? 'RTE' : verdict} ${score}\n`,
  );
  const output = await (await tools.program(path)).run({ input: Buffer.from(lines.join('')), args, context });
  const text = readHeadText(output, KIB).trim();
  tools.workspace.cache.scratch.release(output);
  const [, verdict, score = ''] = /^(AC|WA|TLE|RTE|MLE|OLE)\s+(\S+)$/.exec(text) ?? [];
  if (output.length <= KIB && FLOAT.test(score) && Number.isFinite(Number(score)))
    return { verdict: verdict as Verdict, score: Number(score) };
  throw new JudgeError(
    `${displayPath(path)}: it printed ${quoteToken(text)} (${context}), but a grader prints AC, WA, TLE or RTE and a score`,
  );
}
