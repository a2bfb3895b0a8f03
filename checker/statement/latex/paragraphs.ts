import type { ElementContent } from 'hast';
import { h } from 'hastscript';

const BLOCK = /^(?:h\d|hr|p|div|pre|ul|ol|table|center|figure|figcaption|blockquote|section|details|summary)$/;

/** Whether it ends a paragraph. A box does not, whatever it holds. */
export function isBlock(node: ElementContent): boolean {
  if (node.type !== 'element' || String(node.properties.className) === 'box') return false;
  return BLOCK.test(node.tagName) || node.children.some(isBlock);
}

function isSpace(node: ElementContent): boolean {
  return node.type === 'text' ? node.value.trim() === '' : node.type === 'element' && node.tagName === 'br';
}

function isEmpty(node: ElementContent): boolean {
  if (node.type !== 'element' || node.properties.className) return false;
  return /^(?:p|div|center|figcaption)$/.test(node.tagName) && node.children.every(isSpace);
}

/** Wraps the text between blocks in paragraphs. */
export function toParagraphs(parts: readonly ElementContent[]): ElementContent[] {
  const blocks: ElementContent[] = [];
  let paragraph: ElementContent[] | undefined;
  for (const part of parts) {
    if (isBlock(part)) {
      if (!isEmpty(part)) blocks.push(part);
      paragraph = undefined;
    } else if (paragraph) paragraph.push(part);
    else if (!isSpace(part)) {
      paragraph = [part];
      blocks.push({ ...h('p'), children: paragraph });
    }
  }
  return blocks;
}
