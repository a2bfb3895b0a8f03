import { drawAtRandom } from './draw.js';
import { type Definition, createFields } from './fields.js';
import type { Random } from '../base/random.js';
import { TextSource } from './text-source.js';
import { type Choice, type TraceObserver, type Trace, TraceRecorder } from './trace.js';

export interface Format<Input> {
  /** The function that the format was made from, so that another format can include it. */
  readonly definition: Definition<Input>;
  /** Reads an input with any spacing. Throws a `FormatError` for a wrong value. */
  parse(text: string): Input;
  /** As `parse`, but every space and line break must be as the format says. */
  validate(text: string): Input;
  /** A random valid input whose lengths and counts are at most `size`, where the format allows. */
  draw(random: Random, size: number): string;
}

/** The parsed input of a format: `InputOf<typeof input>`. */
export type InputOf<Of> = Of extends Format<infer Input> ? Input : never;

function parseText<Input>(
  definition: Definition<Input>,
  text: string,
  strict: boolean,
  observer?: TraceObserver,
): Input {
  const source = new TextSource(text, strict);
  const input = definition(createFields(source, observer));
  source.end();
  return input;
}

/**
 * Parses an input, and passes on each value with the number of lists around it. Keeping the trace of a large test takes
 * several times as long.
 */
export function observeValues(
  { definition }: Format<unknown>,
  text: string,
  onValue: (choice: Choice, depth: number) => void,
): void {
  let depth = 0;
  const value = (choice: Choice): void => onValue(choice, depth);
  parseText(definition, text, false, {
    value,
    reserve: () => value,
    openList: () => {
      depth++;
    },
    openItem: () => undefined,
    closeList: () => {
      depth--;
    },
  });
}

/** Parses an input into the choices that would generate it. */
export function traceOf(format: Format<unknown>, text: string): Trace {
  const tracer = new TraceRecorder();
  parseText(format.definition, text, false, tracer);
  return tracer.trace;
}

/** Makes a parser, a strict validator and a generator out of one description of an input. */
export function format<Input>(definition: Definition<Input>): Format<Input> {
  return {
    definition,
    parse: (text) => parseText(definition, text, false),
    validate: (text) => parseText(definition, text, true),
    draw: (random, size) => drawAtRandom(definition, random, { size, bits: Infinity }),
  };
}
