/** Formats the outcomes of a library's tests. */
import type { Outcome, SkippedTest } from '../suite/suite.js';
import type { Suite } from './junit.js';
import { resultLines, resultTable } from './result.js';
import { paintVerdict, type Style } from './style.js';
import { oneLine, pluralize } from './text.js';

/** A result that was reused is only counted, so that what was run stands out. */
export function outcomeLines(outcome: Outcome, style: Style): string[] {
  if (outcome.type === 'skipped') return [style.paint.dim(oneLine(`skipped ${outcome.submission}: ${outcome.reason}`))];
  const { result, isUnsupported } = outcome;
  if (result.cached) return [];
  if (isUnsupported)
    return [
      `${paintVerdict('JE', style)}  ${style.paint.bold(oneLine(result.submission))}: ${oneLine(result.message)}`,
    ];
  const lines = resultLines(result, style);
  return result.verdict === 'AC' ? lines.slice(0, 1) : lines;
}

/** A table of the failures, and then the counts. */
export function summaryLines(outcomes: readonly Outcome[], style: Style): string[] {
  const results = outcomes.flatMap((one) => (one.type === 'judged' && !one.isUnsupported ? one.result : []));
  const failed = results.filter(({ verdict }) => verdict !== 'AC');
  const cached = results.filter((result) => result.cached).length;
  const skipped = outcomes.filter(({ type }) => type === 'skipped').length;
  const unsupported = outcomes.length - results.length - skipped;
  const errors = failed.filter(({ verdict }) => verdict === 'JE').length;
  const { green, red, yellow } = style.paint;
  const counts = [
    green(`${results.length - failed.length} accepted`) + (cached > 0 ? ` (${cached} cached)` : ''),
    failed.length > errors && red(`${failed.length - errors} failed`),
    errors > 0 && red(`${errors} with a judge error`),
    unsupported > 0 && yellow(`${unsupported} unsupported`),
    skipped > 0 && `${skipped} skipped`,
  ];
  return [
    ...(failed.length > 0 ? ['', ...resultTable(failed, style), ''] : []),
    `${pluralize(outcomes.length, 'source')}: ${counts.filter(Boolean).join(', ')}`,
    ...(unsupported > 0 ? ['With --skip-unsupported, the unsupported ones do not fail the run.'] : []),
  ];
}

export function skippedToSuite({ submission, reason }: SkippedTest): Suite {
  const fault = { kind: 'skipped', type: '', message: reason } as const;
  return { problem: 'skipped', name: submission, cases: [{ name: 'judge', ms: 0, fault }] };
}
