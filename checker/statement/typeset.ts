import type { ElementContent, Root } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { selectAll } from 'hast-util-select';
import { toString } from 'hast-util-to-string';
import katex, { type KatexOptions } from 'katex';
import { DISPLAY, INLINE } from './tree/formula.js';
import { replaceWithGap } from './tree/gaps.js';

/** What LaTeX allows in a formula and KaTeX lacks. */
const MACROS = {
  '\\mbox': '\\text{#1}',
  '\\textsc': '\\text{#1}',
  '\\textsl': '\\textit{#1}',
  '\\t': '\\texttt{#1}',
  '\\textsuperscript': '{}^{\\text{#1}}',
  '\\ensuremath': '\\TextOrMath{$#1$}{#1}',
  '\\mathds': '\\mathbb',
  '\\mathbbm': '\\mathbb',
  '\\nicefrac': '{}^{#1}\\!/_{#2}',
  '\\sfrac': '\\nicefrac',
  '\\slash': '/',
  '\\hdots': '\\dots',
  '\\dotsm': '\\cdots',
  '\\textquotesingle': "\\char`\\'",
  '\\textquotedbl': '\\char34',
  '\\label': '\\@firstoftwo{}{#1}',
  '\\vspace': '\\@firstoftwo{}{#1}',
  '\\hfill': '\\;',
  '\\xspace': '',
  '\\protect': '',
  // KaTeX's own versions of these write to the console.
  '\\message': '\\unsupported',
  '\\errmessage': '\\unsupported',
  '\\show': '\\unsupported',
};

/** KaTeX would print the name of such a command, as `\href`, in place of what it does. */
function refuseCommand({ command }: { command: string }): never {
  throw new Error(`${command} is not allowed in a formula`);
}

/** Fills each formula with KaTeX's elements, or makes it a gap. */
export function typesetFormulas(tree: Root, output: KatexOptions['output']): void {
  // A \gdef in one formula holds for the later ones.
  const options = { output, macros: { ...MACROS }, strict: false, maxSize: 50, maxExpand: 5000, trust: refuseCommand };
  for (const formula of selectAll(`.${INLINE}, .${DISPLAY}`, tree)) {
    const tex = toString(formula);
    try {
      const html = katex.renderToString(tex, {
        ...options,
        displayMode: String(formula.properties.className) === DISPLAY,
      });
      formula.children = fromHtml(html, { fragment: true }).children as ElementContent[];
    } catch (error) {
      replaceWithGap(
        formula,
        'formula',
        tex.trim(),
        error instanceof katex.ParseError ? error.rawMessage : (error as Error).message,
      );
    }
  }
}
