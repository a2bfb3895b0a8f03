import type { Root } from 'hast';
import { findAndReplace } from 'hast-util-find-and-replace';
import { fromHtml } from 'hast-util-from-html';
import { select, selectAll } from 'hast-util-select';
import { createFormula } from './tree/formula.js';

// The page has its own styles and maths, and already shows what Polygon adds: the title, the limits and the samples.
const REDUNDANT = 'script, style, .problem-statement > .header, .problem-statement > .sample-tests';

/** Avoids the browser's DOMParser, which reports every style attribute as a CSP violation. */
export function parseToTree(source: string): Root {
  const page = fromHtml(source);
  for (const element of selectAll(REDUNDANT, page)) Object.assign(element, { tagName: 'span', children: [] });
  for (const element of selectAll('.section-title', page)) element.tagName = 'h2';
  for (const element of selectAll('.tex-font-style-tt', page)) element.tagName = 'code';
  for (const element of selectAll('.tex-font-style-bf', page)) element.tagName = 'b';
  for (const element of selectAll('.tex-font-style-it', page)) element.tagName = 'i';
  const body: Root = { type: 'root', children: select('body', page)?.children ?? [] };
  findAndReplace(
    body,
    [
      [/\${6}([^$]+)\${6}/g, (_: string, tex: string) => createFormula(tex, true)],
      [/\${3}([^$]+)\${3}/g, (_: string, tex: string) => createFormula(tex, false)],
      [/\\\[([^]+?)\\\]/g, (_: string, tex: string) => createFormula(tex, true)],
      [/\\\(([^]+?)\\\)/g, (_: string, tex: string) => createFormula(tex, false)],
    ],
    { ignore: ['code', 'pre'] },
  );
  return body;
}
