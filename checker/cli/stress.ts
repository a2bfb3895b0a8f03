import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UsageError } from '../base/errors.js';
import { tryStat } from '../base/paths.js';
import type { Recipe } from '../judge/result.js';
import type { Problem } from '../problem/problem.js';
import { loadLanguages } from '../program/config.js';
import { languageByExtension } from '../program/source-file.js';
import { loadProblemFor } from '../readers/load.js';
import { findingLines, shrinkingLabel } from '../report/counterexample.js';
import { formatRate, replayLine, stressLines, writeLine } from '../report/stress.js';
import { jsonLine, printable } from '../report/text.js';
import { createLooseProblem } from '../stress/loose-problem.js';
import { RUNS_BEFORE_LARGE, stress, type StressOptions, type StressResult } from '../stress/stress.js';
import { toExitStatus } from './exit.js';
import { interruption } from './interruption.js';
import {
  debugOption,
  examples,
  formatOption,
  generatorOption,
  numberUpTo,
  PROBLEM_HELP,
  seedOption,
  validatorOption,
  wholeNumber,
  withSubmissionOptions,
  withWorkspaceOptions,
} from './options.js';
import { print, printToStderr, progress, showProgress, style } from './output.js';
import { reportPath, writeReport } from './report-file.js';
import { SAVE_HELP, saveFinding } from './save.js';

const MAX_SECONDS = 7 * 24 * 60 * 60;
/** These have no bearing on what is found, or the replay sets them anew. */
const NOT_REPLAYED = ['runs', 'seconds', 'seed', 'jobs', 'json', 'save', 'out'];

interface Flags extends StressOptions {
  readonly json?: boolean;
  readonly out?: string;
}

/** Other stress testers take both solutions as arguments. */
function requireOneSubmission(args: readonly string[], { config }: Flags): void {
  const languages = loadLanguages(config);
  const sources = args.filter((path) => tryStat(path)?.isFile() && languageByExtension(languages, path));
  if (args.length > 2 || sources.length > 1)
    throw new UsageError('stress takes one submission. Give the solution to compare it with as --reference.');
}

function requireLooseProblem(submission: string, { reference, input, generator }: Flags): Problem {
  if ((input ?? generator) === undefined) {
    throw new UsageError(
      'stress needs a problem before the submission, or else --input or --generator. See grundy stress --help.',
    );
  }
  return createLooseProblem(submission, reference);
}

function createReplayArguments(command: Command, { seed, runs, isLarge }: StressResult): string[] {
  const flags = command.options.flatMap((option) => {
    const name = option.attributeName();
    if (command.getOptionValueSource(name) !== 'cli' || NOT_REPLAYED.includes(name)) return [];
    const flag = option.long ?? '';
    return option.required ? [command.getOptionValue(name)].flat().flatMap((value) => [flag, String(value)]) : flag;
  });
  return [
    'stress',
    ...command.args,
    ...flags,
    '--seed',
    String(seed),
    '--runs',
    String(Math.max(runs, isLarge ? RUNS_BEFORE_LARGE : 1)),
  ];
}

function createGenerateArguments(command: Command, { seed, shape, maxSize }: Recipe): string[] {
  const { input, subtask } = command.opts<Flags>();
  return [
    'generate',
    ...command.args.slice(0, -1),
    ...(input === undefined ? [] : ['--input', input]),
    ...(subtask === undefined ? [] : ['--subtask', subtask]),
    ...['--largest', '--shape', shape, '--seed', String(seed)],
    ...(maxSize === null ? [] : ['--max-size', String(maxSize)]),
  ];
}

function printConclusion(problem: Problem, result: StressResult, isAnnounced: boolean, command: Command): void {
  const { json, save, out } = command.opts<Flags>();
  const replay = result.counterexample || (result.verdict === 'JE' && result.runs > 0);
  const replayed = result.verdict === 'JE' ? { ...result, runs: result.runs + 1 } : result;
  if (json) print([jsonLine(result)]);
  else print([...(isAnnounced ? [] : stressLines(result, style)), ...findingLines(result, style)]);
  if (json && result.verdict === 'JE') printToStderr(`grundy: ${printable(result.message)}`);
  const recipe = result.counterexample?.recipe;
  const replayArguments = createReplayArguments(command, replayed);
  if (recipe && !json) print(['', writeLine(createGenerateArguments(command, recipe), 'large.in')]);
  else if (replay && !json) print(['', replayLine(replayArguments)]);
  if (result.verdict === 'TLE' && !recipe && !json && !out)
    print([writeLine([...replayArguments, '--out', 'slow.in'])]);
  if (out !== undefined && result.counterexample) writeReport(out, result.counterexample.input);
  if (save) saveFinding(problem, result);
  process.exitCode = toExitStatus([result.verdict]);
}

async function run(first: string, second: string | undefined, flags: Flags, command: Command): Promise<void> {
  requireOneSubmission(command.args, flags);
  const submission = second ?? first;
  const problem =
    second === undefined
      ? requireLooseProblem(submission, flags)
      : await loadProblemFor(first, { submission, check: flags.check });
  const [reference, generator] = [flags.reference, flags.generator].map((path) => path && resolve(path));
  let latest: StressResult | undefined;
  let announced: StressResult | undefined;
  try {
    for await (const event of stress(problem, submission, { ...flags, reference, generator, signal: interruption })) {
      if (!('result' in event)) showProgress(event);
      else {
        latest = event.result;
        progress.show(latest.counterexample ? shrinkingLabel(latest.counterexample) : formatRate(latest));
        if (event.type === 'verdict' && !flags.json) print(stressLines((announced = latest), style));
      }
    }
  } catch (error) {
    // Ctrl-C leaves the best that was found so far.
    if (!interruption.aborted) throw error;
  }
  if (latest) printConclusion(problem, latest, announced?.verdict === latest.verdict, command);
  interruption.throwIfAborted();
}

export function addStress(grundy: Command): void {
  const command = grundy
    .command('stress')
    .description('try a submission on random inputs, and show the smallest that it fails')
    .usage('[options] [problem] <submission>')
    .argument('<problem>', `${PROBLEM_HELP}; leave it out if you give --input or --generator`)
    .argument('[submission]', 'a source file or an executable')
    .allowExcessArguments()
    .option('-n, --runs <n>', 'stop after so many inputs', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option('--seconds <s>', 'stop after so long (default: 10, unless --runs is given)', numberUpTo(MAX_SECONDS))
    .addOption(seedOption())
    .option('--max-size <n>', 'cap lengths and counts, but not values', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option('--subtask <name>', 'draw and shrink only inputs that lie in this subtask')
    .option('-r, --reference <program>', 'a solution that is surely right, however slow')
    .addOption(formatOption())
    .addOption(generatorOption())
    .addOption(validatorOption())
    .addOption(debugOption())
    .option('--no-shrink', 'do not look for a smaller failing input')
    .option('--save', SAVE_HELP)
    .option('-o, --out <file>', 'also write the whole failing input to this file', reportPath)
    .option('--json', 'print the result as one JSON object');
  withWorkspaceOptions(withSubmissionOptions(command))
    .addHelpText(
      'after',
      examples(
        'stress nim my.cpp',
        'stress ./olympiad slow.cpp --subtask small',
        'stress ./tests fast.cpp -r slow.py',
        "stress fast.cpp -r slow.py -i 'n:1..1e5 / a[n]:0..1e9'",
        `stress fast.cpp -r slow.py -i 't:1..100 / t*(n:1..50 k:1..n / s[n]:"a-z")'`,
        "stress fast.cpp -r slow.py -i 'n:2..1e5 / perm(n) / tree(n, w:1..1e9)'",
        'stress fast.cpp -r slow.py -g generator.py -c checker.cpp',
      ),
    )
    .action(run);
}
