import type { Finding } from '../judge/result.js';
import { displayPath } from '../base/paths.js';
import type { Problem } from '../problem/problem.js';
import { quoteForShell } from '../report/stress.js';
import { oneLine } from '../report/text.js';
import { saveCounterexample } from '../stress/regressions.js';
import { printToStderr } from './output.js';

export const SAVE_HELP = 'keep the counterexample as a regression test, which later runs pick up';

export function adviseOnInferredFormat(format: string | undefined): string {
  const input = format === undefined ? 'FORMAT' : quoteForShell(format);
  return `Check the format, and give it as --input ${input}, or give --validator.`;
}

/** A test must be valid and have an answer, so a counterexample that may not is refused. */
export function saveFinding(problem: Problem, { counterexample }: Finding): void {
  if (!counterexample) return;
  const { validity, format, unanswered } = counterexample;
  if (validity === 'inferred')
    printToStderr(`Not saved: its format is only inferred, so it may be invalid. ${adviseOnInferredFormat(format)}`);
  else if (unanswered) printToStderr('Not saved: it has no answer. Give a --reference that is fast enough for it.');
  else {
    const { path, isNew } = saveCounterexample(problem, counterexample);
    printToStderr(oneLine(`${isNew ? 'Saved' : 'Already saved'} as ${displayPath(path)}`));
  }
}
