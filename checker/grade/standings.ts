/** Turns a class's results into points and ranks. */
import { computePoints, getMaxPoints } from '../judge/points.js';
import type { Result } from '../judge/result.js';
import { getTitle, type Problem } from '../problem/problem.js';
import type { Student, UnusedFile } from './students.js';

/** A student's row. The lists follow the order of the problems. */
export interface Standing {
  readonly student: string;
  /** Students with equal totals share one. */
  readonly rank: number;
  readonly total: number;
  /** Null after a judge error, which leaves the score unknown. */
  readonly scores: readonly (number | null)[];
  /** Undefined where there is no source. */
  readonly results: readonly (Result | undefined)[];
  /** They handed in no file at all. */
  readonly isAbsent: boolean;
  readonly unused: readonly UnusedFile[];
}

export interface Standings {
  readonly title: string;
  readonly problems: readonly { readonly id: string; readonly title: string; readonly maxScore: number | null }[];
  /** Best first. */
  readonly rows: readonly Standing[];
}

/** Thirds must add up to 100, or equal totals would get different ranks. */
function round(score: number): number {
  return Number(score.toFixed(6));
}

/** `results` are by the source's path. A problem with no points must have been judged on all its tests. */
export function rankStudents(
  title: string,
  problems: readonly Problem[],
  students: readonly Student[],
  results: ReadonlyMap<string, Result>,
): Standings {
  const unranked = students.map(({ name, sources, unused }) => {
    const own = problems.map(({ id }) => results.get(sources.get(id) ?? ''));
    const scores = problems.map((problem, at) => computePoints(problem, own[at]));
    return {
      student: name,
      total: round(scores.reduce<number>((sum, score) => sum + (score ?? 0), 0)),
      scores: scores.map((score) => score && round(score)),
      results: own,
      isAbsent: sources.size + unused.length === 0,
      unused,
    };
  });
  const rows: Standing[] = [];
  for (const row of unranked.sort((a, b) => b.total - a.total || Number(a.isAbsent) - Number(b.isAbsent))) {
    const above = rows.at(-1);
    rows.push({ ...row, rank: above?.total === row.total ? above.rank : rows.length + 1 });
  }
  const describe = (problem: Problem): Standings['problems'][number] => ({
    id: problem.id,
    title: getTitle(problem),
    maxScore: getMaxPoints(problem),
  });
  return { title, problems: problems.map(describe), rows };
}

/** The standings with these results in place of those for the same sources. */
export function replaceResults(standings: Standings, replacements: readonly Result[]): Standings {
  const bySource = new Map(replacements.map((result) => [result.submission, result]));
  const replace = (result: Result | undefined): Result | undefined =>
    result && (bySource.get(result.submission) ?? result);
  return { ...standings, rows: standings.rows.map((row) => ({ ...row, results: row.results.map(replace) })) };
}
