import type { Coverage } from '../stress/coverage.js';
import type { StressResult } from '../stress/stress.js';
import { messageLines, timeFactorLines } from './result.js';
import { paintVerdict, type Style, VERDICT_WORDS } from './style.js';
import { indent, oneLine, pluralize } from './text.js';

const INFERRED_ADVICE =
  'The format was inferred from the tests. If the statement allows more, edit it and pass it to --input:';

export function formatRate({ runs, seconds }: StressResult): string {
  return `${pluralize(runs, 'run')}, ${seconds > 0 ? Math.round(runs / seconds) : 0} a second`;
}

function summarize(result: StressResult): string {
  const { verdict, runs, seed, test, isLarge } = result;
  if (verdict === 'AC') return `no failure in ${formatRate(result)}, from seed ${seed}`;
  if (verdict === 'CE' || verdict === 'JE') return VERDICT_WORDS[verdict];
  if (isLarge) return `${VERDICT_WORDS[verdict]} on one of the largest inputs`;
  return `${VERDICT_WORDS[verdict]} on ${test === undefined ? `run ${runs}` : `the saved test ${oneLine(test)}`}`;
}

function describeCoverage({ comparedSize, runSize, worstCpuMs, discarded, format }: Coverage): string[] {
  const isOnlyRun = runSize !== null && runSize > (comparedSize ?? 0);
  const sentences = [
    comparedSize !== null && `Outputs were compared up to size ${comparedSize}.`,
    isOnlyRun && `It was only run${comparedSize === null ? '' : ' beyond that'}, up to size ${runSize}.`,
    `The worst time was ${worstCpuMs} ms.`,
  ];
  return [
    sentences.filter(Boolean).join(' '),
    ...(discarded > 0 ? [`${pluralize(discarded, 'input')} had to be skipped as invalid.`] : []),
    ...(format === undefined ? [] : [INFERRED_ADVICE, ...indent([oneLine(format)])]),
  ];
}

export function stressLines(result: StressResult, style: Style): string[] {
  const { verdict, submission, message, coverage } = result;
  return [
    `${paintVerdict(verdict, style)}  ${style.paint.bold(oneLine(submission))}: ${summarize(result)}`,
    ...indent(timeFactorLines(result)),
    ...(verdict === 'CE' || verdict === 'JE' ? indent(messageLines(message, style)) : []),
    ...(coverage ? indent(describeCoverage(coverage)) : []),
  ];
}

/** Quotes an argument for a POSIX shell. Control characters are escaped in `$'...'`, which bash and zsh accept. */
export function quoteForShell(arg: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(arg)) return arg;
  if (oneLine(arg) === arg) return `'${arg.replaceAll("'", String.raw`'\''`)}'`;
  return `$'${oneLine(arg.replaceAll(/['\\]/g, String.raw`\$&`))}'`;
}

export function replayLine(args: readonly string[]): string {
  return `  Replay it: grundy ${args.map(quoteForShell).join(' ')}`;
}

/** `file` is given if the command prints the input. */
export function writeLine(args: readonly string[], file?: string): string {
  return `  Write the whole input: grundy ${args.map(quoteForShell).join(' ')}${file === undefined ? '' : ` > ${file}`}`;
}
