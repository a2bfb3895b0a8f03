/** `--json`, `--junit` and `--baseline`, which `judge` and `test` share. */
import type { Command } from 'commander';
import type { Outcome } from '../baseline/baseline.js';
import { findRegressions } from '../baseline/regressions.js';
import type { Result } from '../judge/result.js';
import { formatJunit, type Suite } from '../report/junit.js';
import { regressionLines } from '../report/regressions.js';
import { resultToSuite } from '../report/suites.js';
import { EXIT, toExitStatus } from './exit.js';
import { print, printToStderr, style } from './output.js';
import { reportPath, writeReport } from './report-file.js';

export interface RegressionFlags {
  readonly json?: boolean;
  readonly junit?: string;
  readonly baseline?: string;
}

export interface Comparison {
  /** The earlier outcome of the same submission on the same problem, if there is one. */
  readonly findEarlier: (result: Result) => Outcome | undefined;
  /** Judges it alone, to confirm a slowdown. */
  readonly judgeAgain: (result: Result) => Promise<Result>;
}

type Regressions = ReadonlyMap<string, readonly string[]>;

export function withRegressionOptions(command: Command): Command {
  return command
    .option('--json', 'print one JSON object a line, one for each submission')
    .option('--junit <file>', 'also write a JUnit XML report', reportPath)
    .option('--baseline <file>', 'fail only on what is worse or slower than in this earlier --json output');
}

async function compareAll(results: readonly Result[], comparison: Comparison, isJson = false): Promise<Regressions> {
  const regressions = new Map<string, string[]>();
  for (const result of results) {
    const again = (): Promise<Result> => comparison.judgeAgain(result);
    regressions.set(result.submission, await findRegressions(comparison.findEarlier(result), result, again));
  }
  const lines = regressionLines(regressions, style);
  if (isJson) printToStderr(lines.join('\n'));
  else print(['', ...lines]);
  return regressions;
}

function chooseExitStatus(results: readonly Result[], regressions: Regressions | undefined): number {
  const status = toExitStatus(results.map(({ verdict }) => verdict));
  if (!regressions || status === EXIT.judgeError) return status;
  return [...regressions.values()].flat().length > 0 ? EXIT.failed : EXIT.passed;
}

/** Compares the results with any baseline, writes any JUnit report with `others` in it, and sets the exit status. */
export async function concludeJudging(
  results: readonly Result[],
  { json, junit }: RegressionFlags,
  comparison: Comparison | undefined,
  others: readonly Suite[] = [],
): Promise<void> {
  const regressions = comparison && (await compareAll(results, comparison, json));
  if (junit) {
    const suites = results.map((result) => resultToSuite(result, regressions?.get(result.submission)));
    writeReport(junit, await formatJunit([...suites, ...others]));
  }
  process.exitCode = chooseExitStatus(results, regressions);
}
