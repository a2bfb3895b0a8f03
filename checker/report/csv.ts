import type { Result } from '../judge/result.js';
import { firstFailure, passedCount, findPeak } from './result.js';
import { oneLine } from './text.js';

const COLUMNS = 'problem submission language verdict score passed cpu_ms memory_kb first_failure message'.split(' ');

/** Prefixes an apostrophe to a name such as 007 or 1-2, which a spreadsheet would read as a number or a date. */
export function escapeFormula(name: string): string {
  return keepAsText(oneLine(name));
}

/** As `escapeFormula`, for printable text that may have several lines. */
export function keepAsText(text: string): string {
  return text.replace(/^(?=[\d\s.,:/%eE+-]+$)(?=.*\d)/, "'");
}

function rowOf(result: Result): unknown[] {
  const { problem, submission, language, verdict, score, tests, message } = result;
  return [
    escapeFormula(problem),
    escapeFormula(submission),
    language,
    verdict,
    score,
    passedCount(result),
    ...(tests.length > 0 ? [findPeak(tests, 'cpuMs'), findPeak(tests, 'memoryKb')] : [null, null]),
    escapeFormula(firstFailure(result)?.name ?? ''),
    oneLine(message.split('\n', 1)[0] ?? ''),
  ];
}

/** A row for each submission. */
export function formatCsv(results: readonly Result[]): Promise<string> {
  return formatSpreadsheet([COLUMNS, ...results.map(rowOf)]);
}

/** The byte order mark makes Excel read it as UTF-8. */
export async function formatSpreadsheet(rows: unknown[][]): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  return stringify(rows, {
    bom: true,
    escape_formulas: true,
    // Some locales split cells at semicolons.
    quoted_match: ';',
    record_delimiter: 'windows',
  });
}
