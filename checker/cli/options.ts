import { type Command, InvalidArgumentError } from 'commander';
import { FLOAT } from '../../generators/base/tokens.js';
import { MAX } from '../base/limits.js';
import { withBuildOptions } from './build-options.js';

export const PROBLEM_HELP =
  'a bundled id, a problem folder, an ICPC, Polygon, Hydro or Library Checker package (a folder, .zip or .kpp), or a folder of tests';

export const MAX_SEED = 2 ** 52;

export const VALIDATOR_HELP = 'exits with 0 or 42 if its input is valid, and must approve every counterexample';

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

/** The flags that say how a submission is built, limited and compared. */
export function withSubmissionOptions(command: Command): Command {
  return withLimitAndComparisonOptions(withBuildOptions(command))
    .option('-l, --language <id>', "the submission's language (default: by its extension)")
    .option('--file-io <name>', 'it reads NAME.in and writes NAME.out; or give both, as input.txt,output.txt')
    .option('-c, --check <program>', 'a testlib checker or an ICPC validator, where several answers are right');
}
