/** A class's standings as a table for the terminal, as JSON and as a spreadsheet. */
import type { Standing, Standings } from '../grade/standings.js';
import type { Result } from '../judge/result.js';
import { escapeFormula, formatSpreadsheet, keepAsText } from './csv.js';
import { formatPoints } from './score.js';
import { paintVerdict, type Style } from './style.js';
import { clip, oneLine, printable, table } from './text.js';

const MAX_LISTED_FILES = 5;
const MIN_NOTE_WIDTH = 40;
/** A spreadsheet's cell holds about 32,000 characters. */
const MAX_CELL_WIDTH = 30_000;

/** Two decimals are enough to read. */
export function formatScore(score: number | null | undefined): string {
  return typeof score === 'number' ? formatPoints(Number(score.toFixed(2))) : '?';
}

function listUnused({ unused }: Standing, wanted: string): string[] {
  return unused.flatMap(({ file, reason }) => (reason === wanted ? file : []));
}

/** What the teacher should look at, besides the verdicts. */
export function describeFiles(row: Standing): string {
  if (row.isAbsent) return 'absent';
  const notes = ['misnamed', 'duplicate'].flatMap((reason) => {
    const files = listUnused(row, reason);
    const more = files.length > MAX_LISTED_FILES ? [`and ${files.length - MAX_LISTED_FILES} more`] : [];
    return files.length > 0 ? `${reason}: ${[...files.slice(0, MAX_LISTED_FILES), ...more].join(', ')}` : [];
  });
  return oneLine(notes.join('; '));
}

export function standingsTable({ problems, rows }: Standings, style: Style): string[] {
  const { paint } = style;
  const heading = ['rank', 'student', 'total', ...problems.map(({ id }) => oneLine(id)), ''].map(paint.dim);
  const body = rows.map((row) => [
    String(row.rank),
    oneLine(row.student),
    paint.bold(formatScore(row.total)),
    ...row.results.map((result, at) =>
      result
        ? `${formatScore(row.scores[at])} ${paintVerdict(result.verdict, style, result.verdict.padEnd(3))}`
        : paint.dim('-    '),
    ),
    clip(describeFiles(row), Math.max(MIN_NOTE_WIDTH, style.width)),
  ]);
  return table([heading, ...body], [0, 2, ...problems.map((_, at) => 3 + at)]);
}

/** What `--json` prints for one student. */
export function standingToJson({ problems }: Standings, row: Standing): object {
  const byProblem = (values: readonly unknown[]): object =>
    Object.fromEntries(problems.map(({ id }, at) => [id, values[at] ?? null]));
  return {
    student: row.student,
    rank: row.rank,
    total: row.total,
    scores: byProblem(row.scores),
    verdicts: byProblem(row.results.map((result) => result?.verdict)),
    absent: row.isAbsent,
    misnamed: listUnused(row, 'misnamed'),
    duplicates: listUnused(row, 'duplicate'),
  };
}

/** The names of a problem's tests in order. A result leaves out those that could not count, so the fullest leads. */
function listTestNames(results: readonly (Result | undefined)[]): string[] {
  const lists = results.map((result) => result?.tests ?? []).sort((a, b) => b.length - a.length);
  return [...new Set(lists.flat().map(({ name }) => name))];
}

function toDetailCells(result: Result | undefined, tests: readonly string[]): (string | undefined)[] {
  const verdicts = new Map(result?.tests.map(({ name, verdict }) => [name, verdict]));
  const input = result?.counterexample?.input.trimEnd();
  return [
    result?.verdict,
    ...tests.map((name) => verdicts.get(name)),
    result && escapeFormula(result.message.split('\n', 1)[0] ?? ''),
    input && keepAsText(clip(printable(input), MAX_CELL_WIDTH)),
  ];
}

/** A row for each student. The marks come first, and then each problem's tests. */
export function formatStandingsCsv({ problems, rows }: Standings): Promise<string> {
  const tests = problems.map((_, at) => listTestNames(rows.map(({ results }) => results[at])));
  const details = problems.flatMap(({ id }, at) => [
    `${id} verdict`,
    ...(tests[at] ?? []).map((name) => `${id} test ${name}`),
    `${id} message`,
    `${id} smallest failing input`,
  ]);
  const heading = ['rank', 'student', 'total', ...problems.map(({ id }) => id), 'notes', ...details].map(escapeFormula);
  const body = rows.map((row) => [
    row.rank,
    escapeFormula(row.student),
    row.total,
    ...row.scores,
    describeFiles(row),
    ...row.results.flatMap((result, at) => toDetailCells(result, tests[at] ?? [])),
  ]);
  return formatSpreadsheet([heading, ...body]);
}
