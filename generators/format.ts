import { ChoiceSource } from './choice-source.js';
import { type Definition, fieldsOver } from './fields.js';
import type { Random } from './random.js';
import { RandomChooser } from './random-chooser.js';
import { findSizes } from './sizes.js';
import { FormatError, type Trace } from './source.js';
import { TextSource } from './text-source.js';

const DRAW_ATTEMPTS = 1000;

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

export function readText<Input>(definition: Definition<Input>, text: string, strict: boolean, trace?: Trace): Input {
  const source = new TextSource(text, strict);
  const input = definition(fieldsOver(source, trace));
  source.end();
  return input;
}

/** Makes a parser, a strict validator and a generator out of one description of an input. */
export function format<Input>(definition: Definition<Input>): Format<Input> {
  let sizeNames: ReadonlySet<string> | undefined;
  return {
    definition,
    parse: (text) => readText(definition, text, false),
    validate: (text) => readText(definition, text, true),
    draw(random, size) {
      sizeNames ??= findSizes(definition);
      for (let attempt = 1; ; attempt++) {
        const source = new ChoiceSource(new RandomChooser(random, size, sizeNames));
        try {
          definition(fieldsOver(source));
          return source.text();
        } catch (error) {
          if (!(error instanceof FormatError)) throw error;
          if (attempt < DRAW_ATTEMPTS) continue;
          throw new Error(`no valid input of size ${size} in ${DRAW_ATTEMPTS} draws: ${error.reason}`, {
            cause: error,
          });
        }
      }
    },
  };
}
