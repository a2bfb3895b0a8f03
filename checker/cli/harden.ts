import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UsageError } from '../base/errors.js';
import { displayPath, tryStat, withFileErrors } from '../base/paths.js';
import { harden } from '../harden/harden.js';
import { DEFAULT_MAX_TESTS, DEFAULT_SECONDS, type HardenOptions, type Listener } from '../harden/options.js';
import type { Hardening } from '../harden/result.js';
import { addNotes } from '../harden/test-notes.js';
import type { Problem } from '../problem/problem.js';
import { loadProblemFor } from '../readers/load.js';
import { hardeningLines } from '../report/hardening.js';
import { quoteForShell } from '../report/stress.js';
import { jsonLine, oneLine, pluralize, printable } from '../report/text.js';
import { withSavedTests } from '../stress/regressions.js';
import { type SavedTest, saveTest, writeTest } from '../stress/save-test.js';
import { withBuildOptions } from './build-options.js';
import { EXIT } from './exit.js';
import { interruption } from './interruption.js';
import {
  examples,
  MAX_SEED,
  numberUpTo,
  PROBLEM_HELP,
  VALIDATOR_HELP,
  wholeNumber,
  withLimitAndComparisonOptions,
  withWorkspaceOptions,
} from './options.js';
import { print, printToStderr, progress, style } from './output.js';
import { findSubmissions } from './submission-folder.js';

const MAX_SECONDS = 24 * 60 * 60;
const MAX_TESTS = 1000;

interface Flags extends Omit<HardenOptions, 'solutions' | 'submissions'> {
  readonly submissions?: string;
  readonly out?: string;
  readonly save?: boolean;
  readonly json?: boolean;
}

const listener: Listener = {
  onStage: (label, done, total) => progress.show(label, done, total),
  warn: (message) => printToStderr(`warning: ${printable(message)}`),
};

function reportWritten(verb: string, written: readonly SavedTest[]): void {
  const folders = [...new Set(written.map(({ path }) => displayPath(resolve(path, '..'))))];
  const count = written.filter(({ isNew }) => isNew).length;
  const rest = count < written.length ? `, which had the other ${written.length - count} already` : '';
  if (written.length > 0)
    printToStderr(oneLine(`${verb} ${pluralize(count, 'test')} to ${folders.join(', ')}${rest}.`));
}

function storeTests(problem: Problem, result: Hardening, { out, save }: Flags): void {
  const { tests, format } = result;
  const approved = tests.filter(({ validity }) => validity !== 'inferred');
  const inferred = tests.length - approved.length;
  if (out !== undefined) {
    const written = tests.map(({ name, input, answer }) => writeTest(out, { stem: name, input, answer }));
    reportWritten('Wrote', written);
    if (inferred > 0)
      printToStderr(`The format of ${inferred} of them is only inferred. Check them against the statement.`);
  }
  if (save) {
    reportWritten(
      'Saved',
      approved.map((test) => saveTest(problem, addNotes(result, test))),
    );
    if (inferred > 0)
      printToStderr(
        `Not saved: ${pluralize(inferred, 'test')} whose format is only inferred. Check the format, and give it as --input ${format === undefined ? 'FORMAT' : quoteForShell(format)}, or give --validator.`,
      );
  }
  if (out === undefined && !save && tests.length > 0) printToStderr('To keep the new tests, add --save or --out DIR.');
}

function listSubmissions(
  problem: Problem,
  folder: string,
  flags: Flags,
): Pick<HardenOptions, 'submissions' | 'submissionFolders'> {
  const { paths, refused, folders } = findSubmissions([folder], problem, { config: flags.config });
  for (const { submission, message } of refused) listener.warn(`${displayPath(submission)} was skipped: ${message}`);
  return { submissions: paths, submissionFolders: folders };
}

async function run(name: string, given: string[], flags: Flags): Promise<void> {
  const { out } = flags;
  if (out !== undefined && tryStat(out)?.isDirectory() === false)
    throw new UsageError(`${out}: --out needs a folder, and this is a file`);
  const problem = await loadProblemFor(name, { submission: given[0], check: flags.check });
  const options = {
    ...flags,
    submissions: undefined,
    ...(flags.submissions !== undefined && listSubmissions(problem, flags.submissions, flags)),
    solutions: given.map((path) => resolve(path)),
    generator: flags.generator && resolve(flags.generator),
    signal: interruption,
  };
  // A folder that can't be written should not show only after the search.
  if (out !== undefined) withFileErrors(out, () => mkdirSync(out, { recursive: true }));
  const result = await harden(withSavedTests(problem), options, listener);
  print(flags.json ? [jsonLine(result)] : hardeningLines(result, style));
  storeTests(problem, result, flags);
  process.exitCode = result.gaps.length + result.disputes.length > 0 ? EXIT.failed : EXIT.passed;
  interruption.throwIfAborted();
}

export function addHarden(grundy: Command): void {
  const command = grundy
    .command('harden')
    .description("find the mistakes that a problem's tests miss, and new tests that catch them")
    .argument('<problem>', PROBLEM_HELP)
    .argument('[solution...]', "right solutions to mutate (default: the problem's accepted ones)")
    .option('--submissions <dir>', 'in place of mutants, look for wrong programs in this folder that pass the tests')
    .option('--max-tests <n>', `the most new tests (default: ${DEFAULT_MAX_TESTS})`, wholeNumber(0, MAX_TESTS))
    .option(
      '--seconds <s>',
      `how long to search, after compiling (default: ${DEFAULT_SECONDS})`,
      numberUpTo(MAX_SECONDS),
    )
    .option('--seed <n>', 'the same seed draws the same inputs (default: a new one)', wholeNumber(0, MAX_SEED))
    .option('-o, --out <dir>', 'write the new tests to this folder, as NAME.in and NAME.ans')
    .option('--save', 'add the new tests to the problem')
    .option(
      '-i, --input <format>',
      "the input's format in one line (default: the problem's, or inferred from its tests)",
    )
    .option('-g, --generator <program>', 'prints an input for the seed that is its argument')
    .option('--validator <program>', VALIDATOR_HELP)
    .option('-c, --check <program>', 'a testlib checker or an ICPC validator, where several answers are right')
    .option('--file-io <name>', 'programs read NAME.in and write NAME.out; or give both, as input.txt,output.txt')
    .option('--json', 'print the result as one JSON object');
  withWorkspaceOptions(withLimitAndComparisonOptions(withBuildOptions(command)))
    .addHelpText(
      'after',
      examples(
        'harden ./stones --save',
        'harden ./tests right.cpp --out more-tests',
        'harden ./stones --submissions contest',
      ),
    )
    .action(run);
}
