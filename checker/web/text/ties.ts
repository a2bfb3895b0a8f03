import type { Element, Parents, RootContent } from 'hast';
import { toString } from 'hast-util-to-string';
import { h } from 'hastscript';
import { INLINE } from './formula.js';

export const TIED = 'tied';

/** A formula of more characters may be wider than a phone, so it must stay free to break. */
const SHORT = 30;

function isShortFormula(node: Element): boolean {
  return String(node.properties.className) === INLINE && toString(node).length <= SHORT;
}

function cut(node: RootContent | undefined, pattern: RegExp): string {
  if (node?.type !== 'text') return '';
  const taken = pattern.exec(node.value)?.[0] ?? '';
  node.value = node.value.replace(pattern, '');
  return taken;
}

/** Joins each short formula to the brackets and stops around it, which a browser would leave on another line. */
export function tieFormulas({ children }: Parents): void {
  for (const [at, child] of children.entries()) {
    if (child.type !== 'element') continue;
    if (isShortFormula(child)) {
      const before = cut(children[at - 1], /[([（“]$/);
      const after = cut(children[at + 1], /^[)\]）”.,;:?。，；：？、]{1,3}/);
      children[at] = h('span', { className: TIED }, before, child, after);
    } else tieFormulas(child);
  }
}
