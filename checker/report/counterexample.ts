import type { Counterexample, Finding } from '../judge/result.js';
import { differenceLines } from './difference.js';
import { formatLabelled } from './labelled.js';
import { previewBothEnds, stderrLines } from './result.js';
import type { Style } from './style.js';
import { clip, pluralize, indent, oneLine, printable } from './text.js';

const MAX_REASON_WIDTH = 2000;
export const INFERRED_WARNING =
  'No validator has approved it. It is valid if this format, inferred from the tests, is right:';
const FLAKY_WARNING =
  'It is flaky: it does not always fail on this input. Look for uninitialised memory, a race or a random seed.';

function countTokens(text: string): number {
  let count = 0;
  for (const token = /\S+/g; token.test(text);) count++;
  return count;
}

/** How far the shrinking has come, for the progress line. */
export function shrinkingLabel({ input, shrinking }: Counterexample): string {
  const size = input.length > 1e5 ? `${Math.round(input.length / 1000)} kB` : pluralize(countTokens(input), 'value');
  return `looking for a smaller input: ${size}${shrinking ? ` after ${pluralize(shrinking.runs, 'run')}` : ''}`;
}

export function formatHeading({ input, shrinking }: Counterexample): string {
  if (!shrinking) return `The failing input, of ${pluralize(countTokens(input), 'value')}:`;
  const effort = pluralize(shrinking.runs, 'run');
  return shrinking.isFinished
    ? `The smallest failing input, after ${effort}:`
    : `The smallest failing input so far, when the search ended after ${effort}:`;
}

function counterexampleLines(counterexample: Counterexample, style: Style): string[] {
  const { input, expected, got, explanation, dialogue, unanswered, recipe, format, validity } = counterexample;
  const outputs: Record<string, string> = unanswered ? {} : { expected };
  if (!unanswered || got !== '') outputs.output = got;
  const texts: Record<string, string> = dialogue === undefined ? outputs : { dialogue };
  const notes = { recipe: recipe?.description, time: recipe?.growth && `grows ${recipe.growth}` };
  return [
    style.paint.bold(formatHeading(counterexample)),
    '',
    ...previewBothEnds('input', input, style),
    ...(differenceLines(counterexample.difference, style) ??
      Object.entries(texts).flatMap(([label, text]) => previewBothEnds(label, text, style))),
    ...stderrLines(counterexample, style),
    ...formatLabelled('why', printable(clip(explanation, MAX_REASON_WIDTH)).split('\n'), style),
    ...Object.entries(notes).flatMap(([label, note]) => (note ? formatLabelled(label, [oneLine(note)], style) : [])),
    ...(validity === 'inferred' ? ['', INFERRED_WARNING, ...(format ? indent([oneLine(format)]) : [])] : []),
  ];
}

/** The counterexample and the flakiness warning, which are found after the verdict. */
export function findingLines({ counterexample, flaky }: Finding, style: Style): string[] {
  return indent([
    ...(counterexample ? ['', ...counterexampleLines(counterexample, style)] : []),
    ...(flaky ? ['', FLAKY_WARNING] : []),
  ]);
}
