import type { SyntaxNode } from './syntax-tree.js';

export const MISTAKES = {
  comparison: 'a comparison off by one',
  bound: 'a value off by one',
  operator: 'a wrong operator',
  constant: 'a wrong constant',
  variable: 'a wrong variable',
  function: 'a wrong function',
  term: 'a dropped term',
  statement: 'a dropped statement',
  condition: 'a dropped condition',
  'special-case': 'a dropped special case',
  narrowing: 'a narrower type',
  array: 'a smaller array',
  modulus: 'a missing modulus',
} as const;
export type Mistake = keyof typeof MISTAKES;

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One mistake in a source. */
export interface Mutation {
  readonly mistake: Mistake;
  /** How likely people are to make it, compared with others. An ordinary one has 1. */
  readonly weight: number;
  /** The first is the mistake itself. Any others keep the program consistent with it. */
  readonly edits: readonly [Edit, ...Edit[]];
  /** A node that contains the edits, and all the code whose meaning they change. */
  readonly node: SyntaxNode;
}

/** A changed line, as it is shown. */
export interface Change {
  /** From 1. */
  readonly line: number;
  readonly before: string;
  readonly after: string;
}

export function replaceNode(node: SyntaxNode, text: string, mistake: Mistake, weight: number): Mutation {
  return { mistake, weight, node, edits: [{ start: node.start, end: node.end, text }] };
}

/** The part of the source from `start` to `end`, with the edits, which must lie within it. */
export function applyEdits(source: string, edits: readonly Edit[], start = 0, end = source.length): string {
  let text = '';
  let at = start;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    text += source.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return text + source.slice(at, end);
}

/** The whole lines that change, the mistake's first. An edit of several lines is one change. */
export function listChanges({ edits, node: { source } }: Mutation): Change[] {
  const byLineStart = new Map<number, Edit[]>();
  for (const edit of edits) {
    const start = source.slice(0, edit.start).lastIndexOf('\n') + 1;
    byLineStart.set(start, [...(byLineStart.get(start) ?? []), edit]);
  }
  return Array.from(byLineStart, ([start, own]) => {
    const last = Math.max(...own.map(({ end }) => end));
    const end = last + source.slice(last).search(/\r?\n|$/);
    return {
      line: source.slice(0, start).split('\n').length,
      before: source.slice(start, end),
      after: applyEdits(source, own, start, end),
    };
  });
}
