import type { Element } from 'hast';
import { h } from 'hastscript';

/** The classes by which every kind of source marks its TeX. The LaTeX converter chose the names. */
export const INLINE = 'inline-math';
export const DISPLAY = 'display-math';

export function createFormula(tex: string, isDisplay: boolean): Element {
  return h('span', { className: isDisplay ? DISPLAY : INLINE }, tex);
}
