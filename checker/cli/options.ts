import { type Command, InvalidArgumentError, Option } from 'commander';
import { FLOAT } from '../../generators/base/tokens.js';
import { MAX } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import { withBuildOptions } from './build-options.js';

export const PROBLEM_HELP =
  'a bundled id, a problem folder, an ICPC, Polygon, Hydro or Library Checker package (a folder, .zip or .kpp), or a folder of tests';

const MAX_SEED = 2 ** 52;

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  grundy ${command}`).join('\n')}`;
}

export function numberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (FLOAT.test(text) && Number(text) > 0 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number above 0 and at most ${max}.`);
  };
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (FLOAT.test(text) && Number.isInteger(Number(text)) && Number(text) >= min && Number(text) <= max)
      return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

function parseTolerance(text: string): number {
  if (FLOAT.test(text) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('Expected a number of 0 or more, such as 1e-6.');
}

function parseFormat(text: string): string {
  if (!tryStat(text)?.isFile()) return text;
  throw new InvalidArgumentError("Expected a format, such as 'n:1..1e5 / a[n]:0..1e9', and not a file.");
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'the same seed draws the same inputs (default: a new one)').argParser(
    wholeNumber(0, MAX_SEED),
  );
}

export function formatOption(): Option {
  return new Option(
    '-i, --input <format>',
    "the input's format in one line (default: the problem's, or inferred from its tests)",
  ).argParser(parseFormat);
}

export function generatorOption(): Option {
  return new Option('-g, --generator <program>', 'prints an input for the seed that is its argument');
}

export function validatorOption(): Option {
  return new Option(
    '--validator <program>',
    'exits with 0 or 42 if its input is valid, and must approve every counterexample',
  );
}

export function debugOption(): Option {
  return new Option('-d, --debug', 'also run C and C++ with sanitizers, and point to the line at fault');
}

/** The flags that choose which of a problem's tests run. */
export function withTestChoiceOptions(command: Command): Command {
  return command.option('-a, --all', 'go on after a failed test').option('-s, --samples', 'run only the samples');
}

export function withConfigOption(command: Command): Command {
  return command.option('--config <file>', 'a YAML file that adds languages or changes their flags');
}

/** The flags of `WorkspaceOptions`. */
export function withWorkspaceOptions(command: Command): Command {
  return withConfigOption(command)
    .option('-j, --jobs <n>', 'how many programs run at once (default: one for each core)', wholeNumber(1, MAX.jobs))
    .option('--no-sandbox', 'keep the limits but confine nothing, for programs that you trust');
}

export function withTimeLimitOption(command: Command): Command {
  return command.option(
    '-t, --time-limit <seconds>',
    "CPU time for each test, in place of the problem's",
    numberUpTo(MAX.timeSeconds),
  );
}

export function withLimitOptions(command: Command): Command {
  return withTimeLimitOption(command).option(
    '-m, --memory-limit <mib>',
    "peak memory, in place of the problem's",
    numberUpTo(MAX.memoryMib),
  );
}

/** The flags that replace a problem's limits, and change how outputs are compared. */
export function withLimitAndComparisonOptions(command: Command): Command {
  return withLimitOptions(command)
    .option(
      '--tolerance <error>',
      'accept numbers within this absolute or relative error, such as 1e-6',
      parseTolerance,
    )
    .option('--exact', 'compare line by line, ignoring only trailing spaces and line ends')
    .option('--ignore-case', 'accept an output that differs from the answer only in letter case');
}

/** The flags that say how programs are built, limited, given their input and checked. */
export function withProgramOptions(command: Command): Command {
  return withLimitAndComparisonOptions(withBuildOptions(command))
    .option('-c, --check <program>', 'a testlib checker or an ICPC validator, where several answers are right')
    .option('--file-io <name>', 'programs read NAME.in and write NAME.out; or give both, as input.txt,output.txt');
}

export function withSubmissionOptions(command: Command): Command {
  return withProgramOptions(command).option(
    '-l, --language <id>',
    "the submission's language (default: by its extension)",
  );
}
