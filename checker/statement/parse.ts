/** The one way from a statement's source to a tree, for the pages, the terminal and the audit. */
import type { Root } from 'hast';
import { h } from 'hastscript';
import { sanitizeTree } from './sanitize.js';
import { createGap } from './tree/gaps.js';

export interface Source {
  readonly kind: 'markdown' | 'latex' | 'html' | 'text';
  readonly language: string;
  readonly source: string;
}

/** Each is loaded when it is first needed. */
const PARSERS = {
  markdown: () => import('./markdown.js'),
  latex: () => import('./latex/convert.js'),
  html: () => import('./html.js'),
};

function createPlainText(source: string): ReturnType<typeof h> {
  return h('pre.plain', source.replaceAll(/\r\n?/g, '\n').trimEnd());
}

/** The tree is sanitised. Its formulas are still TeX, and its figures have the names that the setter wrote. */
export async function parseStatement({ kind, language, source }: Source): Promise<Root> {
  if (kind === 'text') return h(null, createPlainText(source));
  const { parseToTree } = await PARSERS[kind]();
  try {
    return sanitizeTree(parseToTree(source, language));
  } catch {
    // Such as a stack overflow from thousands of nested groups. A contestant is better off with the source than nothing.
    return h(null, h('p', createGap('text', '')), createPlainText(source));
  }
}
