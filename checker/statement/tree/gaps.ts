/** A gap is a part of a statement that cannot be shown. It stays in the tree, so that it is marked and reported. */
import type { Element, Nodes } from 'hast';
import { h } from 'hastscript';

export interface Gap {
  readonly kind:
    | 'command'
    | 'environment'
    | 'drawing'
    | 'macro'
    | 'unmatched'
    | 'reference'
    | 'include'
    | 'formula'
    | 'element'
    | 'missing-figure'
    | 'figure-format'
    | 'remote-figure'
    | 'text'
    | 'rest';
  /** What the setter wrote: a command, a file's name, a formula. */
  readonly name: string;
  /** KaTeX's complaint about a formula, or the description of a figure. */
  readonly detail?: string;
}

declare module 'hast' {
  interface ElementData {
    /** It is not a property, so that no HTML in a statement can set it. */
    gap?: Gap;
  }
}

export function createGap(kind: Gap['kind'], name: string, detail?: string): Element {
  return { ...h('mark'), data: { position: {}, gap: { kind, name, detail } } };
}

export function replaceWithGap(element: Element, ...gap: Parameters<typeof createGap>): void {
  Object.assign(element, createGap(...gap));
}

export function listGaps(node: Nodes): Gap[] {
  if (node.type === 'element' && node.data?.gap) return [node.data.gap];
  return 'children' in node ? node.children.flatMap(listGaps) : [];
}
