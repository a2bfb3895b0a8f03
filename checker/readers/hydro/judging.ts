/** How a Hydro problem runs a submission and checks its output. */
import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import {
  type Check,
  type CheckerProgram,
  type Comparison,
  EXACT_COMPARISON,
  NO_CHECK,
  STREAMS,
} from '../../problem/check.js';
import type { Problem } from '../../problem/problem.js';
import { isFileName } from '../common/file-io.js';
import { findRoleFiles } from '../common/judging-files.js';
import { mentions } from '../common/testlib.js';
import { createUnsupportedError } from '../common/unsupported.js';
import type { Config, ProgramConfig } from './config.js';
import type { DataFiles } from './data-files.js';

const TOKENS: Comparison = { caseSensitive: true };
const VERBATIM: Comparison = { caseSensitive: true, lineByLine: 'verbatim' };

/** testlib allows this much beyond each tolerance. */
const SLACK = 1e-15;

function within(error: number, isAlsoRelative: boolean): Comparison {
  return { absoluteTolerance: error + SLACK, relativeTolerance: isAlsoRelative ? error + SLACK : 0 };
}

/** testlib's standard checkers, which Hydro has built in, as the comparisons that they make. */
const BUILT_IN_CHECKERS = new Map<string, Comparison>([
  ...['wcmp', 'ncmp', 'icmp', 'hcmp', 'caseicmp', 'casencmp', 'casewcmp'].map((name) => [name, TOKENS] as const),
  ['yesno', {}],
  ['nyesno', {}],
  ['fcmp', VERBATIM],
  ['lcmp', { caseSensitive: true, lineByLine: 'tokens' }],
  ['acmp', within(1.5e-6, false)],
  ['rcmp', within(1.5e-6, false)],
  ['rncmp', within(1.5e-5, false)],
  ['dcmp', within(1e-6, true)],
  ['rcmp4', within(1e-4, true)],
  ['rcmp6', within(1e-6, true)],
  ['rcmp9', within(1e-9, true)],
]);

/** What Hydro gives a checker besides its arguments. */
const HYDRO_INPUTS = ['HYDRO_TESTCASE', 'HYDRO_TIME_USAGE', 'HYDRO_MEMORY_USAGE', 'HYDRO_LANG', '"user_code"'];

export function getFileName(program: ProgramConfig): string {
  return typeof program === 'string' ? program : program.file;
}

function readProgram(
  name: string,
  protocol: CheckerProgram['protocol'],
  config: Config,
  files: DataFiles,
  fullScore: number,
): CheckerProgram {
  const path = files.require(name, config.path);
  const input = HYDRO_INPUTS.find((text) => mentions(path, text));
  if (input !== undefined) throw createUnsupportedError(path, `a program that reads ${input}`);
  const resources = (config.judge_extra_files ?? []).map((extra) => files.require(extra, config.path));
  return { kind: 'program', path, arguments: [], protocol, fullScore, resources };
}

/** Hydro would ignore it too, but it is more likely that the configuration was lost than that the program is unwanted. */
function refuseUnusedProgram({ checker, interactor, path }: Config, files: DataFiles): void {
  if (checker) throw new UsageError(`${displayPath(path)}: it names a checker but no checker_type, such as testlib`);
  if (interactor) throw new UsageError(`${displayPath(path)}: it names an interactor, but lacks "type: interactive"`);
  const stray = findRoleFiles(files.top).find(({ role }) => role !== 'validator');
  if (stray)
    throw new UsageError(
      `${displayPath(stray.path)}: it looks like the problem's ${stray.role}, but no config.yaml names it. Name it there, or write "checker_type: default".`,
    );
}

function readCheck(config: Config, files: DataFiles, fullScore: number): Check {
  const { checker_type: type, checker, path } = config;
  if (!type) refuseUnusedProgram(config, files);
  if (!type || type === 'default') return { kind: 'comparison', comparison: EXACT_COMPARISON };
  if (type === 'strict') return { kind: 'comparison', comparison: VERBATIM };
  if (type !== 'testlib' && type !== 'lemon') throw createUnsupportedError(path, `the checker_type ${type}`);
  if (!checker) throw new UsageError(`${displayPath(path)}: its checker_type is ${type}, but it names no checker`);
  const name = getFileName(checker);
  if (name.includes('.') || files.find(name)) return readProgram(name, type, config, files, fullScore);
  const comparison = type === 'testlib' ? BUILT_IN_CHECKERS.get(name) : undefined;
  if (comparison) return { kind: 'comparison', comparison };
  if (files.find(`${name}.cpp`)) return readProgram(`${name}.cpp`, type, config, files, fullScore);
  throw new UsageError(
    `${displayPath(path)}: the checker ${name} is not built into Grundy. Put ${name}.cpp and testlib.h beside the tests.`,
  );
}

/** `fullScore` is what a checker gives for a right output on an input that is not one of the tests. */
export function readIoAndCheck(config: Config, files: DataFiles, fullScore: number): Pick<Problem, 'io' | 'check'> {
  const { type, interactor, filename, path } = config;
  if (type === 'interactive') {
    if (!interactor) throw new UsageError(`${displayPath(path)}: it is interactive, but names no interactor`);
    const program = readProgram(getFileName(interactor), 'testlib', config, files, fullScore);
    return { io: { kind: 'interactive', interactor: program }, check: NO_CHECK };
  }
  if (filename && !isFileName(`${filename}.out`))
    throw new UsageError(`${displayPath(path)}: its filename must be a plain name, not "${filename}"`);
  return {
    io: filename ? { kind: 'files', input: `${filename}.in`, output: `${filename}.out` } : STREAMS,
    check: readCheck(config, files, fullScore),
  };
}
