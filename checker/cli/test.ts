import { relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { JudgeError, UsageError } from '../base/errors.js';
import { readOutcomes } from '../baseline/baseline.js';
import type { Result } from '../judge/result.js';
import { matchesPattern } from '../problem/expectation.js';
import { outcomeLines, skippedToSuite, summaryLines } from '../report/library.js';
import { PLAIN } from '../report/style.js';
import { jsonLine } from '../report/text.js';
import { judgeSuite, type Outcome, type SuiteOptions } from '../suite/suite.js';
import { withBuildOptions } from './build-options.js';
import { interruption } from './interruption.js';
import { debugOption, examples, withLimitOptions, withTestChoiceOptions, withWorkspaceOptions } from './options.js';
import { print, printToStderr, showProgress, style } from './output.js';
import { type Comparison, concludeJudging, type RegressionFlags, withRegressionOptions } from './regression-flags.js';
import { watchRounds } from './watch.js';

interface Flags extends SuiteOptions, RegressionFlags {
  readonly watch?: boolean;
  readonly only?: string;
}

function printOutcome(outcome: Outcome, { json }: Flags): void {
  if (json && outcome.type === 'judged') print([jsonLine(outcome.result)]);
  if (!json) print(outcomeLines(outcome, style));
  else if (outcome.type === 'skipped' || outcome.result.verdict === 'JE')
    printToStderr(outcomeLines(outcome, PLAIN).join('\n').trimEnd());
}

function readComparison(folder: string, path: string, flags: Flags): Comparison {
  const identify = ({ problem, submission }: Pick<Result, 'problem' | 'submission'>): string =>
    JSON.stringify([problem, resolve(submission)]);
  const outcomes = new Map(readOutcomes(path).map((outcome) => [identify(outcome), outcome]));
  return {
    findEarlier: (result) => outcomes.get(identify(result)),
    async judgeAgain({ submission }) {
      const selects = (name: string): boolean => name === relative(folder, submission);
      for await (const event of judgeSuite(folder, { ...flags, selects, jobs: 1, force: true }))
        if (event.type === 'judged') return event.result;
      throw new JudgeError(`${submission} was not judged again`);
    },
  };
}

async function testOnce(folder: string, flags: Flags): Promise<Result[]> {
  const { baseline, only, json } = flags;
  const comparison = baseline === undefined ? undefined : readComparison(folder, baseline, flags);
  const selects = only === undefined ? undefined : (path: string): boolean => matchesPattern(only, path);
  const outcomes: Outcome[] = [];
  for await (const event of judgeSuite(folder, { ...flags, selects })) {
    if (event.type === 'judged' || event.type === 'skipped') {
      printOutcome(event, flags);
      outcomes.push(event);
    } else showProgress(event);
  }
  if (!json) print(summaryLines(outcomes, style));
  const results = outcomes.flatMap((outcome) => (outcome.type === 'judged' ? outcome.result : []));
  const skipped = outcomes.flatMap((outcome) => (outcome.type === 'skipped' ? skippedToSuite(outcome) : []));
  // Otherwise a baseline that was recorded from another folder would hide every slowdown.
  if (comparison && only === undefined && !results.some(comparison.findEarlier))
    throw new UsageError(`${baseline ?? ''}: it has no result for any of these sources`);
  await concludeJudging(results, flags, comparison, skipped);
  return results;
}

async function run(folder: string, flags: Flags): Promise<void> {
  if (!flags.watch) {
    await testOnce(folder, { ...flags, signal: interruption });
    return;
  }
  let { force } = flags;
  await watchRounds(async (options, watcher) => {
    const results = await testOnce(folder, {
      ...flags,
      ...options,
      force,
      onDependencies: (paths) => watcher.add(paths),
      onFolders: (folders, extensions) => watcher.addFolders(folders, extensions),
    });
    force = false;
    return results;
  });
}

export function addTest(grundy: Command): void {
  const command = withTestChoiceOptions(grundy.command('test'))
    .description("judge a library's tests: every source that names its problem")
    .argument('[dir]', "the library's top folder, from which its sources include files", '.')
    .option('-p, --problems <dir>', 'a checkout of library-checker-problems, or a folder of other problems')
    .option('--only <pattern>', 'judge only the sources at or below this path in the library; * and {a,b} match')
    .option('-f, --force', 'run every source, even one that was accepted and has not changed')
    .option('--skip-unsupported', "skip a source that needs what Grundy lacks, such as another judge's tests")
    .addOption(debugOption())
    .option('-w, --watch', 'judge again whatever a save affects');
  withWorkspaceOptions(withLimitOptions(withBuildOptions(withRegressionOptions(command))))
    .addHelpText(
      'after',
      examples(
        'test',
        'test ./library --problems ./library-checker-problems --skip-unsupported',
        "test --only 'verify/*/segtree*' --watch",
        'test --junit report.xml',
      ),
    )
    .action(run);
}
