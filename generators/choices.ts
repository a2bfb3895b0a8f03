import { ChoiceSource, clamp } from './choice-source.js';
import { fieldsOver } from './fields.js';
import { type Format, readText } from './format.js';
import type { Integer, Trace } from './source.js';

/** The choices that would draw this input. */
export function traceOf(format: Format<unknown>, text: string): Trace {
  const trace: Trace = { choices: [], lists: [] };
  readText(format.definition, text, false, trace);
  return trace;
}

/**
 * Draws the input that these choices describe. A choice outside its bounds moves to the nearest
 * bound and a missing one is the smallest, so edited choices give a valid input or a `FormatError`.
 */
export function textOf(format: Format<unknown>, values: readonly Integer[]): string {
  let next = 0;
  const source = new ChoiceSource({ choose: (_name, min, max) => clamp(values[next++] ?? 0, min, max) });
  format.definition(fieldsOver(source));
  return source.text();
}
