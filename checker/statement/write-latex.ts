/** Converts Markdown to the LaTeX that the legacy format requires, using only the subset that judges must render. */
import type { Element, ElementContent, Parents, Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import { toString } from 'hast-util-to-string';
import { isBlock, toParagraphs } from './latex/paragraphs.js';
import { parseStatement } from './parse.js';
import { ID_PREFIX } from './sanitize.js';
import { DISPLAY, INLINE } from './tree/formula.js';
import { listReferences } from './tree/references.js';

/** The command around the content of each element. */
const COMMANDS = new Map(
  Object.entries({
    h1: 'section*',
    h2: 'section*',
    h3: 'subsection*',
    h4: 'subsection*',
    h5: 'subsection*',
    h6: 'subsection*',
    summary: 'textbf',
    b: 'textbf',
    strong: 'textbf',
    i: 'emph',
    em: 'emph',
    u: 'underline',
    s: 'sout',
    del: 'sout',
    code: 'texttt',
    tt: 'texttt',
    kbd: 'texttt',
    sub: 'textsubscript',
    sup: 'textsuperscript',
  }),
);

const ESCAPES: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After \item or \\, it would start an option.
  '[': '{[}',
};

function escapeLatex(text: string): string {
  return text
    .replaceAll(/[\\~^<>|[{}$&#_%]/g, (character) => ESCAPES[character] ?? `\\${character}`)
    .replaceAll(/-(?=-)/g, '-{}');
}

function environment(name: string, body: string, options = ''): string {
  return `\\begin{${name}}${options}\n${body}\n\\end{${name}}`;
}

class LatexWriter {
  readonly #footnotes: Map<string, Element>;

  constructor(tree: Root) {
    const notes = selectAll('section.footnotes li[id]', tree);
    this.#footnotes = new Map(notes.map((note) => [`#${String(note.properties.id).slice(ID_PREFIX.length)}`, note]));
  }

  writeBlocks({ children }: Parents): string {
    return toParagraphs(children as ElementContent[])
      .map((block) => this.#write(block).trim())
      .filter(Boolean)
      .join('\n\n');
  }

  #writeContent(element: Element): string {
    if (element.children.some(isBlock)) return this.writeBlocks(element);
    return element.children.map((child) => this.#write(child)).join('');
  }

  #write(node: ElementContent): string {
    if (node.type !== 'element') return node.type === 'text' ? escapeLatex(node.value) : '';
    if (node.data?.gap) return escapeLatex(node.data.gap.name);
    switch (String(node.properties.className)) {
      case INLINE:
        return `$${toString(node)}$`;
      case DISPLAY:
        return `$$\n${toString(node)}\n$$`;
      case 'footnotes':
        return '';
    }
    const reference = node.tagName === 'sup' && select('a[data-footnote-ref]', node);
    if (reference) return this.#writeFootnote(String(reference.properties.href));
    const command = COMMANDS.get(node.tagName);
    return command ? `\\${command}{${this.#writeContent(node)}}` : this.#writeOther(node);
  }

  #writeOther(element: Element): string {
    const { href = '', dataFootnoteBackref } = element.properties;
    switch (element.tagName) {
      case 'pre':
        return environment(
          'verbatim',
          toString(element).replace(/\n$/, '').replaceAll('\\end{verbatim}', '\\end {verbatim}'),
        );
      case 'br':
        return '\\\\{}';
      case 'hr':
        return '\\bigskip';
      case 'blockquote':
        return environment('quote', this.writeBlocks(element));
      case 'center':
      case 'figure':
        return environment('center', this.writeBlocks(element));
      case 'ul':
      case 'ol': {
        const items = selectAll(':scope > li', element).map((item) => `\\item ${this.writeBlocks(item)}`);
        return environment(element.tagName === 'ol' ? 'enumerate' : 'itemize', items.join('\n'));
      }
      case 'table':
        return this.#writeTable(element);
      case 'a':
        if (dataFootnoteBackref !== undefined) return '';
        return `\\href{${encodeURI(href).replaceAll('%25', '%').replaceAll(/[%#]/g, '\\$&')}}{${this.#writeContent(element)}}`;
      case 'img':
        return environment(
          'center',
          `\\includegraphics[width=0.6\\textwidth]{${listReferences(element)[0]?.name ?? ''}}`,
        );
      default:
        return this.#writeContent(element);
    }
  }

  /** Each footnote is written only once, so that one that cites itself does not recurse forever. */
  #writeFootnote(key: string): string {
    const note = this.#footnotes.get(key);
    this.#footnotes.delete(key);
    return note ? `\\footnote{${this.writeBlocks(note)}}` : '';
  }

  #writeTable(table: Element): string {
    const columns: string[] = [];
    const rows = selectAll(':scope > * > tr', table).map((row) => {
      let column = 0;
      const cells = selectAll(':scope > th, :scope > td', row).map((cell) => {
        const span = Math.min(100, Number(cell.properties.colSpan) || 1);
        const side = /^[cr]/.exec(String(cell.properties.align))?.[0] ?? 'l';
        for (const end = column + span; column < end; column++) columns[column] ??= side;
        const text = this.#writeContent(cell).trim();
        return span > 1 ? `\\multicolumn{${span}}{|${side}|}{${text}}` : text;
      });
      return `${cells.join(' & ')} \\\\ \\hline`;
    });
    return environment('center', environment('tabular', ['\\hline', ...rows].join('\n'), `{|${columns.join('|')}|}`));
  }
}

export async function writeLatex(markdown: string, title: string): Promise<string> {
  const tree = await parseStatement({ kind: 'markdown', language: 'en', source: markdown });
  const name = title.replaceAll(/\s+/g, ' ');
  const plainName = escapeLatex(name) === name ? [] : [`%% plainproblemname: ${name}`];
  return [`\\problemname{${escapeLatex(name)}}`, ...plainName, '', new LatexWriter(tree).writeBlocks(tree), ''].join(
    '\n',
  );
}
