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
import { jsonLine, oneLine, pluralize, printable } from '../report/text.js';
import { withSavedTests } from '../stress/regressions.js';
import { type SavedTest, saveTest, writeTest } from '../stress/save-test.js';
import { EXIT } from './exit.js';
import { interruption } from './interruption.js';
import {
  examples,
  formatOption,
  generatorOption,
  numberUpTo,
  PROBLEM_HELP,
  seedOption,
  validatorOption,
  wholeNumber,
  withProgramOptions,
  withWorkspaceOptions,
} from './options.js';
import { print, printToStderr, progress, style } from './output.js';
import { adviseOnInferredFormat } from './save.js';
import { describeSkipped, findSubmissions, type Submissions } from './submission-folder.js';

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
        `Not saved: ${pluralize(inferred, 'test')} whose format is only inferred. ${adviseOnInferredFormat(format)}`,
      );
  }
  if (out === undefined && !save && tests.length > 0)
    printToStderr(`To keep the new tests, add ${approved.length > 0 ? '--save or ' : ''}--out DIR.`);
}

function listWarnings({ refused, skipped }: Submissions): string[] {
  return [
    ...(skipped.length > 0 ? [describeSkipped(skipped)] : []),
    ...refused.map(({ submission, message }) => `${displayPath(submission)} was skipped: ${message}`),
  ];
}

async function run(name: string, given: string[], flags: Flags): Promise<void> {
  const { out } = flags;
  if (out !== undefined && tryStat(out)?.isDirectory() === false)
    throw new UsageError(`${out}: --out needs a folder, and this is a file`);
  const problem = await loadProblemFor(name, { submission: given[0], check: flags.check });
  const found =
    flags.submissions === undefined
      ? undefined
      : findSubmissions([flags.submissions], problem, { config: flags.config });
  const warnings = found ? listWarnings(found) : [];
  for (const warning of warnings) listener.warn(warning);
  const options = {
    ...flags,
    submissions: found?.paths,
    submissionFolders: found?.folders,
    solutions: given.map((path) => resolve(path)),
    generator: flags.generator && resolve(flags.generator),
    signal: interruption,
  };
  // A folder that can't be written should not show only after the search.
  if (out !== undefined) withFileErrors(out, () => mkdirSync(out, { recursive: true }));
  const result = await harden(withSavedTests(problem), options, listener);
  print(
    flags.json ? [jsonLine({ ...result, warnings: [...warnings, ...result.warnings] })] : hardeningLines(result, style),
  );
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
    .addOption(seedOption())
    .option('-o, --out <dir>', 'write the new tests to this folder, as NAME.in and NAME.ans')
    .option('--save', 'add the new tests to the problem')
    .addOption(formatOption())
    .addOption(generatorOption())
    .addOption(validatorOption())
    .option('--json', 'print the result as one JSON object');
  withWorkspaceOptions(withProgramOptions(command))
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
