import type { StressResult } from '../stress/stress.js';
import { messageLines } from './result.js';
import { painted, type Style, VERDICT_WORDS } from './style.js';
import { pluralize, indented, oneLine } from './text.js';

export function formatRate({ runs, seconds }: StressResult): string {
  return `${pluralize(runs, 'run')}, ${seconds > 0 ? Math.round(runs / seconds) : 0} a second`;
}

function summary(result: StressResult): string {
  const { verdict, runs, seed, test } = result;
  if (verdict === 'AC') return `no failure in ${formatRate(result)}, from seed ${seed}`;
  if (verdict === 'CE' || verdict === 'JE') return VERDICT_WORDS[verdict];
  return `${VERDICT_WORDS[verdict]} on ${test === undefined ? `run ${runs}` : `the saved test ${oneLine(test)}`}`;
}

export function stressLines(result: StressResult, style: Style): string[] {
  const { verdict, submission, message } = result;
  return [
    `${painted(verdict, style)}  ${style.paint.bold(oneLine(submission))}: ${summary(result)}`,
    ...(verdict === 'CE' || verdict === 'JE' ? indented(messageLines(message, style)) : []),
  ];
}

/** A word as a POSIX shell takes it. Controls are spelt out, in the quotes in which bash and zsh read them back. */
function quoted(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  if (oneLine(word) === word) return `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return `$'${oneLine(word.replaceAll(/['\\]/g, String.raw`\$&`))}'`;
}

export function replayLine(words: readonly string[]): string {
  return `  Replay it: grundy ${words.map(quoted).join(' ')}`;
}
