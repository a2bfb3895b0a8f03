/** The files that a statement's figures and links refer to. */
import type { Element, Nodes } from 'hast';
import { replaceWithGap } from './gaps.js';

declare module 'hast' {
  interface ElementData {
    /** The `\graphicspath` of a figure. */
    folders?: readonly string[];
  }
}

/** The figures that a page can show, by extension, in the order in which a name without one is tried. */
export const FIGURE_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['svg', 'image/svg+xml'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['pdf', 'application/pdf'],
]);

export interface Reference {
  readonly element: Element;
  readonly isFigure: boolean;
  /** The path or the URL, without percent escapes. */
  readonly name: string;
}

function decode(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

export function isRemote(name: string): boolean {
  return /^(?:https?:)?\/\//i.test(name);
}

/** Every figure that is not embedded, and every link. */
export function listReferences(node: Nodes): Reference[] {
  const inner = 'children' in node ? node.children.flatMap(listReferences) : [];
  if (node.type !== 'element' || !['img', 'a'].includes(node.tagName)) return inner;
  const isFigure = node.tagName === 'img';
  const url = node.properties[isFigure ? 'src' : 'href'] ?? '';
  return url.startsWith('data:') ? inner : [{ element: node, isFigure, name: decode(url) }, ...inner];
}

/** Points figures and links at what `locate` gives for their names. A figure that it cannot place becomes a gap. */
export function resolveReferences(tree: Nodes, locate: (reference: Reference) => string | undefined): void {
  for (const reference of listReferences(tree)) {
    const { element, isFigure, name } = reference;
    const location = locate(reference);
    const extension = /\.(\w+)$/.exec(location ?? '')?.[1]?.toLowerCase() ?? '';
    if (!isFigure) element.properties.href = location ?? element.properties.href;
    else if (location === undefined && isRemote(name))
      replaceWithGap(element, 'remote-figure', String(element.properties.src), element.properties.alt);
    else if (location === undefined) replaceWithGap(element, 'missing-figure', name);
    else if (FIGURE_TYPES.has(extension) || location.startsWith('data:'))
      Object.assign(element.properties, { src: location, dataName: name });
    else replaceWithGap(element, 'figure-format', name);
  }
}
