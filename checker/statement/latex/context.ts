import type { Node } from '@unified-latex/unified-latex-types';
import type { ElementContent } from 'hast';
import type { Cursor } from './cursor.js';

/** What a reference shows. */
export interface Label {
  readonly number: string;
  /** Such as "Figure". */
  readonly name?: string;
}

/** What the whole text shares. */
export interface DocumentState {
  readonly language: string;
  readonly labels: Map<string, Label>;
  readonly counters: Map<string, number>;
  readonly colours: Map<string, string>;
  /** The definitions of `\labelenumi`, `\theenumi` and so on. */
  readonly listLabels: Map<string, readonly Node[]>;
  readonly footnotes: ElementContent[][];
  /** What a `\label` would now stand for. */
  currentLabel: Label;
  graphicsFolders: readonly string[];
  /** How many more nodes may be converted. A list's label is converted for each item, and may hold other labels. */
  budget: number;
}

/** What depends on the enclosing commands and environments. */
export interface Scope {
  /** In pixels. */
  readonly lineWidth: number;
  readonly isMonospace: boolean;
  /** How many numbered lists are open. */
  readonly listDepth: number;
  /** What a `\caption` belongs to. */
  readonly float: 'figure' | 'table' | 'subfigure';
}

export interface Context {
  readonly document: DocumentState;
  readonly scope: Scope;
  /** Makes paragraphs only if the nodes hold a paragraph break or a block. */
  readonly convert: (nodes: readonly Node[], changes?: Partial<Scope>) => ElementContent[];
  /** Puts all the text in paragraphs. */
  readonly convertBlocks: (nodes: readonly Node[], changes?: Partial<Scope>) => ElementContent[];
}

/** Converts a command, whose arguments come next in `input`, or an environment, whose content is all of `input`. */
export type Handler = (input: Cursor, context: Context) => ElementContent | string | (ElementContent | string)[];

export type Handlers = Readonly<Record<string, Handler>>;

/** Gives the same handler to each of the names, which spaces separate. */
export function shareHandler(names: string, handler: Handler): Handlers {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, handler]));
}

export function mapHandlers(
  table: Readonly<Record<string, string>>,
  create: (value: string, name: string) => Handler,
): Handlers {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name, create(value, name)]));
}

export function stepCounter({ counters }: DocumentState, name: string): number {
  const value = (counters.get(name) ?? 0) + 1;
  counters.set(name, value);
  return value;
}
