import type { StressResult } from '../stress/stress.js';
import { messageLines } from './result.js';
import { paintVerdict, type Style, VERDICT_WORDS } from './style.js';
import { indent, oneLine, pluralize } from './text.js';

export function formatRate({ runs, seconds }: StressResult): string {
  return `${pluralize(runs, 'run')}, ${seconds > 0 ? Math.round(runs / seconds) : 0} a second`;
}

function summarize(result: StressResult): string {
  const { verdict, runs, seed, test } = result;
  if (verdict === 'AC') return `no failure in ${formatRate(result)}, from seed ${seed}`;
  if (verdict === 'CE' || verdict === 'JE') return VERDICT_WORDS[verdict];
  return `${VERDICT_WORDS[verdict]} on ${test === undefined ? `run ${runs}` : `the saved test ${oneLine(test)}`}`;
}

export function stressLines(result: StressResult, style: Style): string[] {
  const { verdict, submission, message } = result;
  return [
    `${paintVerdict(verdict, style)}  ${style.paint.bold(oneLine(submission))}: ${summarize(result)}`,
    ...(verdict === 'CE' || verdict === 'JE' ? indent(messageLines(message, style)) : []),
  ];
}

/** Quotes an argument for a POSIX shell. Control characters are escaped in `$'...'`, which bash and zsh accept. */
function quoteForShell(arg: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(arg)) return arg;
  if (oneLine(arg) === arg) return `'${arg.replaceAll("'", String.raw`'\''`)}'`;
  return `$'${oneLine(arg.replaceAll(/['\\]/g, String.raw`\$&`))}'`;
}

export function replayLine(args: readonly string[]): string {
  return `  Replay it: grundy ${args.map(quoteForShell).join(' ')}`;
}
