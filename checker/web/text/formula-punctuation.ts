import type { Element, Parents, RootContent } from 'hast';
import { toString } from 'hast-util-to-string';
import { h } from 'hastscript';
import { INLINE } from '../../statement/tree/formula.js';

const NO_BREAK_CLASS = 'tied';

/** A longer formula may be wider than a phone's screen, so it must be allowed to wrap. */
const MAX_SHORT_FORMULA_LENGTH = 30;

function isShortFormulaOrCode(node: Element): boolean {
  const isWanted = String(node.properties.className) === INLINE || node.tagName === 'code';
  return isWanted && toString(node).length <= MAX_SHORT_FORMULA_LENGTH;
}

function extractMatch(node: RootContent | undefined, pattern: RegExp): string {
  if (node?.type !== 'text') return '';
  const taken = pattern.exec(node.value)?.[0] ?? '';
  node.value = node.value.replace(pattern, '');
  return taken;
}

/**
 * Wraps each short formula or piece of code together with adjacent punctuation, which the browser could otherwise put on another line.
 */
export function attachPunctuation({ children }: Parents): void {
  for (const [at, child] of children.entries()) {
    if (child.type !== 'element' || child.tagName === 'pre') continue;
    if (isShortFormulaOrCode(child)) {
      const before = extractMatch(children[at - 1], /[([（“”‘"']{1,2}$/);
      const after = extractMatch(children[at + 1], /^[)\]）”’"'.,;:?。，；：？、]{1,3}/);
      if (before || after || child.tagName !== 'code')
        children[at] = h('span', { className: NO_BREAK_CLASS }, before, child, after);
    } else attachPunctuation(child);
  }
}
