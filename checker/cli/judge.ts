import type { Command } from 'commander';
import { judge, type JudgeOptions, resultOf } from '../api/judge.js';
import { UsageError } from '../base/errors.js';
import { tryStat } from '../base/paths.js';
import { readBaseline } from '../baseline/baseline.js';
import type { Result } from '../judge/result.js';
import type { Problem } from '../problem/problem.js';
import { loadProblemFor } from '../readers/load.js';
import { formatCsv } from '../report/csv.js';
import { fileIoHint } from '../report/file-io-hint.js';
import { firstFailure, resultTable } from '../report/result.js';
import { clip, oneLine } from '../report/text.js';
import { canShrink } from '../stress/failed-test.js';
import { withSavedTests } from '../stress/regressions.js';
import { isShrinkable } from '../stress/shrink.js';
import type { FileWatcher } from './file-watcher.js';
import { interruption } from './interruption.js';
import { delayOptimising } from './optimiser.js';
import {
  debugOption,
  examples,
  PROBLEM_HELP,
  validatorOption,
  withSubmissionOptions,
  withTestChoiceOptions,
  withWorkspaceOptions,
} from './options.js';
import { print, printToStderr, showProgress, style } from './output.js';
import { concludeJudging, type RegressionFlags, withRegressionOptions } from './regression-flags.js';
import { reportPath, writeReport } from './report-file.js';
import { type Layout, ResultPrinter } from './result-printer.js';
import { SAVE_HELP, saveFinding } from './save.js';
import { describeSkipped, findSubmissions, type Submissions } from './submission-folder.js';
import { listWatchedFiles, watchRounds } from './watch.js';

const FORMAT = /:\s*(?:"|\S.*\.\.)/;

interface Flags extends JudgeOptions, RegressionFlags {
  readonly watch?: boolean;
  readonly oneProgram?: boolean;
  readonly save?: boolean;
  readonly csv?: string;
}

function chooseLayout(given: readonly string[], { json, oneProgram }: Flags): Layout {
  if (json) return 'json';
  if (!oneProgram && given.some((path) => tryStat(path)?.isDirectory())) return 'table';
  return given.length === 1 ? 'single' : 'several';
}

/** Speaks only where a counterexample is missed: the failed test is too long to read, or there is nothing to save. */
function explainMissingCounterexample(problem: Problem, result: Result, flags: Flags): void {
  const failure = firstFailure(result);
  if (!failure || result.counterexample) return;
  if (flags.save) printToStderr('Not saved: the failed test was not shrunk, so there is no new input.');
  const isWanted = flags.shrink && flags.input === undefined && (flags.save === true || failure.input?.endsWith('...'));
  const lacksReference = problem.io.kind !== 'interactive' && !canShrink(problem, result, flags.reference);
  if (isWanted && isShrinkable(result.verdict) && lacksReference)
    printToStderr('To find the smallest failing input, give a right solution with --reference. It may be slow.');
}

async function judgeAll(
  problem: Problem,
  { paths, refused, skipped, folders }: Submissions,
  layout: Layout,
  flags: Flags,
): Promise<Result[]> {
  const printer = new ResultPrinter(layout);
  const take = (result: Result): void => {
    printer.conclude(result);
    const hint = layout === 'single' && problem.io.kind !== 'files' && flags.fileIo === undefined && fileIoHint(result);
    if (hint) printToStderr(hint);
    if (layout === 'single') explainMissingCounterexample(problem, result, flags);
    if (flags.save) saveFinding(problem, result);
  };
  if (skipped.length > 0) printToStderr(clip(oneLine(describeSkipped(skipped)), 2 * style.width));
  // A table has no room for counterexamples.
  const shrink = flags.shrink && (layout !== 'table' || flags.save);
  try {
    for await (const event of judge(problem, paths, { ...flags, shrink, submissionFolders: folders })) {
      if (event.type === 'result') take(event.result);
      else if ('result' in event) printer.announce(event.result);
      else showProgress(event);
    }
  } finally {
    // Ctrl-C leaves the best counterexample so far.
    if (printer.pending && interruption.aborted) take(printer.pending);
  }
  for (const result of refused) {
    printToStderr(oneLine(result.message));
    take(result);
  }
  if (layout === 'several' || layout === 'table') print(resultTable(printer.results, style));
  return printer.results;
}

async function judgeOnce(name: string, given: string[], flags: Flags, watcher?: FileWatcher): Promise<Result[]> {
  const problem = withSavedTests(await loadProblemFor(name, { submission: given[0], check: flags.check }));
  await delayOptimising(problem.tests.stored.length);
  const submissions = findSubmissions(given, problem, flags);
  watcher?.add(listWatchedFiles(problem, submissions.paths, flags));
  const all = [...submissions.paths, ...submissions.refused.map(({ submission }) => submission)];
  const baseline = flags.baseline === undefined ? undefined : readBaseline(flags.baseline, problem.id, all);
  const results = await judgeAll(problem, submissions, chooseLayout(given, flags), flags);
  if (flags.csv) writeReport(flags.csv, await formatCsv(results));
  await concludeJudging(
    results,
    flags,
    baseline && {
      findEarlier: ({ submission }) => baseline.get(submission),
      judgeAgain: ({ submission }) => resultOf(judge(problem, submission, { ...flags, jobs: 1, shrink: false })),
    },
  );
  return results;
}

/** `--input` is a file to run, or else a format in the notation. */
function separateFormat(flags: Flags): Flags {
  const { input, samples } = flags;
  if (input !== undefined && FORMAT.test(input) && !tryStat(input))
    return { ...flags, input: undefined, format: input };
  if (input !== undefined && samples)
    throw new UsageError("option '-i, --input <file>' cannot be used with option '-s, --samples'");
  return flags;
}

async function run(name: string, given: string[], allFlags: Flags): Promise<void> {
  const flags = separateFormat(allFlags);
  if (flags.watch) await watchRounds((options, watcher) => judgeOnce(name, given, { ...flags, ...options }, watcher));
  else await judgeOnce(name, given, { ...flags, signal: interruption });
}

export function addJudge(grundy: Command): void {
  const command = withTestChoiceOptions(grundy.command('judge'))
    .description("run submissions on a problem's tests and give their verdicts")
    .argument('<problem>', PROBLEM_HELP)
    .argument('<submission...>', 'source files, executables, or folders of source files')
    .option('--one-program', 'take each folder as one program of several files')
    .option(
      '-i, --input <file>',
      "run only this input, and show the output beside the reference's; or a format to shrink by",
    )
    .option('-w, --watch', 'judge again on each save, the last failure first')
    .addOption(debugOption())
    .option('-r, --reference <program>', 'a right solution, to find a smaller failing input with')
    .addOption(validatorOption())
    .option('--no-shrink', 'do not look for a smaller failing input')
    .option('--save', SAVE_HELP)
    .option('--csv <file>', 'also write the table as CSV', reportPath);
  withWorkspaceOptions(withSubmissionOptions(withRegressionOptions(command)))
    .addHelpText(
      'after',
      examples(
        'judge nim my.cpp',
        'judge nim my.cpp --watch --debug',
        'judge ./tests a.cpp b.java --time-limit 1 --all',
        'judge ./tests fast.cpp --reference slow.py',
        'judge nim ./class --all --csv marks.csv',
      ),
    )
    .action(run);
}
