/** LaTeX as problem packages write it: ICPC's problemset class and Polygon's olymp.sty. */
import { type PluginOptions, unifiedLatexToHast, wrapPars } from '@unified-latex/unified-latex-to-hast';
import type { Environment, Macro, Node, Root as LatexRoot } from '@unified-latex/unified-latex-types';
import { getArgsContent } from '@unified-latex/unified-latex-util-arguments';
import { htmlLike } from '@unified-latex/unified-latex-util-html-like';
import { getParser } from '@unified-latex/unified-latex-util-parse';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import type { Root } from 'hast';
import { type Plugin, unified } from 'unified';

const HEADINGS = {
  InputFile: 'Input',
  OutputFile: 'Output',
  Interaction: 'Interaction',
  Scoring: 'Scoring',
  Note: 'Note',
  Notes: 'Notes',
  Explanation: 'Explanation',
  Explanations: 'Explanations',
  Constraints: 'Constraints',
};
const SYMBOLS = { '{': '{', '}': '}', ' ': ' ', ',': '\u202f', ldots: '…', dots: '…', textbackslash: '\\', LaTeX: 'LaTeX' };
// The page has the title and the samples already.
const DROPPED = ['problemname', 'Example', 'Examples', 'exmp', 'exmpfile', 'label', 'hline', 'cline'];

const parser = getParser({
  macros: {
    problemname: { signature: 'm' },
    illustration: { signature: 'm m m' },
    exmp: { signature: 'm m' },
    exmpfile: { signature: 'm m' },
    epigraph: { signature: 'm m' },
    cline: { signature: 'm' },
    t: { signature: 'm' },
  },
  environments: { problem: { signature: 'm m m m m' }, tutorial: { signature: 'm' }, wrapfigure: { signature: 'o m m' } },
});

function text(content: string): Node {
  return { type: 'string', content };
}

function element(tag: string, content: Node[] = []): Macro {
  return htmlLike({ tag, content });
}

function lastArgumentIn(tag: string): (macro: Macro) => Macro {
  return (macro) => element(tag, getArgsContent(macro).at(-1) ?? []);
}

function illustration(macro: Macro): Macro {
  const [, file, caption] = getArgsContent(macro);
  const image = htmlLike({ tag: 'img', attributes: { src: printRaw(file ?? []) } });
  return element('figure', [image, element('figcaption', caption ?? [])]);
}

function paragraphs(content: Node[]): Node[] {
  return wrapPars(content, { macrosThatBreakPars: ['section', 'subsection', 'illustration', ...Object.keys(HEADINGS)] });
}

function headed(title: string): (environment: Environment) => Macro {
  return ({ content }) => element('div', [element('h2', [text(title)]), ...paragraphs(content)]);
}

const macroReplacements: Record<string, (macro: Macro) => Node> = {
  ...Object.fromEntries(Object.entries(HEADINGS).map(([name, title]) => [name, () => element('h2', [text(title)])])),
  ...Object.fromEntries(Object.entries(SYMBOLS).map(([name, symbol]) => [name, () => text(symbol)])),
  ...Object.fromEntries(DROPPED.map((name) => [name, () => text('')])),
  section: lastArgumentIn('h2'),
  subsection: lastArgumentIn('h3'),
  texttt: lastArgumentIn('code'),
  t: lastArgumentIn('code'),
  caption: lastArgumentIn('figcaption'),
  footnote: (macro) => element('small', [text(' ('), ...(getArgsContent(macro).at(-1) ?? []), text(')')]),
  epigraph: (macro) => element('blockquote', getArgsContent(macro).map((part) => element('p', part ?? []))),
  illustration,
};

const environmentReplacements: Record<string, (environment: Environment) => Macro> = {
  problem: ({ content }) => element('div', paragraphs(content)),
  tutorial: ({ content }) => element('div', paragraphs(content)),
  figure: ({ content }) => element('figure', content),
  wrapfigure: ({ content }) => element('figure', content),
  example: () => element('div'),
  Input: headed('Input'),
  Output: headed('Output'),
  Interaction: headed('Interaction'),
};

export function treeOf(source: string): Root {
  // It is typed for an older unified, whose plugins work the same.
  const toHast = unifiedLatexToHast as unknown as Plugin<[PluginOptions], LatexRoot, Root>;
  return unified().use(toHast, { macroReplacements, environmentReplacements }).runSync(parser.parse(source));
}
