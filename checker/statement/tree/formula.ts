import type { Element } from 'hast';
import { h } from 'hastscript';

/** The class names with which all three parsers mark TeX formulas. */
export const INLINE = 'inline-math';
export const DISPLAY = 'display-math';

export function createFormula(tex: string, isDisplay: boolean): Element {
  return h('span', { className: isDisplay ? DISPLAY : INLINE }, tex);
}
