/**
 * The primitives that a format's definition calls. They work over any `Source`, so one definition both parses and
 * generates.
 */
import { FieldContext } from './context.js';
import { createGraphFields, type GraphFields } from './graphs.js';
import { createIntegerFields, type IntegerFields } from './integers.js';
import { createRepeatFields, type RepeatFields } from './repeats.js';
import type { Source } from './source.js';
import type { TraceObserver } from './trace.js';
import { createWordFields, type WordFields } from './words.js';

/** The primitives that an input format is written in. Values on one line are a space apart. */
export interface Fields extends IntegerFields, WordFields, RepeatFields, GraphFields {
  /** A number with at most `decimals` digits after its point. */
  readonly real: (name: string, min: number, max: number, decimals: number) => number;
  /** The end of a line. */
  readonly eol: () => void;
  /** Any other constraint. Drawing retries until it holds, so it should hold often. */
  readonly ensure: (condition: boolean, message: string) => void;
}

/** Further decimals of a bound would show its binary rounding. */
const EXACT_DECIMALS = 15;

function toScaledInteger(bound: number, decimals: number): bigint {
  const exact = Math.min(decimals, EXACT_DECIMALS);
  return BigInt(bound.toFixed(exact).replace('.', '')) * 10n ** BigInt(decimals - exact);
}

const CONTEXT = Symbol('context');

/** For code that wraps the primitives. */
export function getContext(fields: Fields): FieldContext {
  return (fields as Fields & { [CONTEXT]: FieldContext })[CONTEXT];
}

/** Binds the primitives to a source. The observer is notified of each value and list. */
export function createFields(source: Source, observer?: TraceObserver): Fields {
  const context = new FieldContext(source, observer);
  const { int, ints, big, bigs, column } = createIntegerFields(context);
  const { word, grid } = createWordFields(context);
  const { repeat, repeatOpen, literal, oneOf } = createRepeatFields(context);
  const { tree, graph } = createGraphFields(context, int);
  const fields: Fields & { [CONTEXT]: FieldContext } = {
    [CONTEXT]: context,
    int,
    ints,
    big,
    bigs,
    column,
    word,
    grid,
    repeat,
    repeatOpen,
    literal,
    oneOf,
    tree,
    graph,
    real: (name, min, max, decimals) => {
      const low = toScaledInteger(min, decimals);
      const high = toScaledInteger(max, decimals);
      return Number(`${context.record(name, low, high, source.real(name, low, high, decimals))}e-${decimals}`);
    },
    eol: () => {
      source.eol();
    },
    ensure: (condition, message) => {
      if (!condition) source.reject(message);
    },
  };
  return fields;
}

/** An input format as its author writes it. */
export type Definition<Input> = (fields: Fields) => Input;
