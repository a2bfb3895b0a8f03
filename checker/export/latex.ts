/** Converts Markdown to the LaTeX that the legacy format requires, using only the subset that judges must render. */
import type { Nodes, Parents, Table } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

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

function descendants(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(descendants) : [])];
}

class LatexWriter {
  /** The targets of link, image and footnote references. */
  readonly #definitions = new Map<string, Nodes>();

  constructor(
    private readonly source: string,
    root: Nodes,
  ) {
    for (const node of descendants(root)) {
      if (node.type === 'definition') this.#definitions.set(node.identifier, node);
      if (node.type === 'footnoteDefinition') this.#definitions.set(`^${node.identifier}`, node);
    }
  }

  write(node: Nodes): string {
    switch (node.type) {
      case 'root':
        return this.#blocks(node);
      case 'paragraph':
      case 'tableCell':
        return this.#inline(node);
      case 'heading':
        return `\\${node.depth <= 2 ? '' : 'sub'}section*{${this.#inline(node)}}`;
      case 'text':
      case 'html':
        return escapeLatex(node.value);
      case 'emphasis':
        return `\\emph{${this.#inline(node)}}`;
      case 'strong':
        return `\\textbf{${this.#inline(node)}}`;
      case 'delete':
        return `\\sout{${this.#inline(node)}}`;
      case 'inlineCode':
        return `\\texttt{${escapeLatex(node.value)}}`;
      case 'code':
        return environment('verbatim', node.value.replaceAll('\\end{verbatim}', '\\end {verbatim}'));
      case 'inlineMath':
        return this.source.startsWith('$$', node.position?.start.offset) ? `$$${node.value}$$` : `$${node.value}$`;
      case 'math':
        return `$$\n${node.value}\n$$`;
      case 'break':
        return '\\\\\n';
      case 'thematicBreak':
        return '\\bigskip';
      case 'blockquote':
        return environment('quote', this.#blocks(node));
      case 'list':
        return environment(node.ordered ? 'enumerate' : 'itemize', this.#parts(node).join('\n'));
      case 'listItem':
        return `\\item ${this.#blocks(node)}`;
      case 'table':
        return this.#table(node);
      case 'tableRow':
        return `${this.#parts(node).join(' & ')} \\\\ \\hline`;
      case 'link':
      case 'linkReference':
        return `\\href{${encodeURI(this.#urlOf(node)).replaceAll('%25', '%').replaceAll(/[%#]/g, '\\$&')}}{${this.#inline(node)}}`;
      case 'image':
      case 'imageReference':
        return environment('center', `\\includegraphics[width=0.6\\textwidth]{${this.#urlOf(node)}}`);
      case 'footnoteReference':
        return this.#footnote(`^${node.identifier}`);
      default:
        return '';
    }
  }

  #parts({ children }: Parents): string[] {
    return children
      .map((child) => this.write(child))
      .filter((part, index) => part || children[index]?.type === 'tableCell');
  }

  #inline(node: Parents): string {
    return this.#parts(node).join('');
  }

  #blocks(node: Parents): string {
    return this.#parts(node).join('\n\n');
  }

  #urlOf(node: { readonly url: string } | { readonly identifier: string }): string {
    const target = 'url' in node ? node : this.#definitions.get(node.identifier);
    return target && 'url' in target ? target.url : '';
  }

  /** Each footnote is written only once, so that one that cites itself does not recurse forever. */
  #footnote(key: string): string {
    const note = this.#definitions.get(key);
    this.#definitions.delete(key);
    return note && 'children' in note ? `\\footnote{${this.#blocks(note)}}` : '';
  }

  #table(table: Table): string {
    const columns = (table.align ?? []).map((side) => side?.[0] ?? 'l').join('|');
    return environment(
      'center',
      environment('tabular', ['\\hline', ...this.#parts(table)].join('\n'), `{|${columns}|}`),
    );
  }
}

export function latexOf(markdown: string, title: string): string {
  const root = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).use(remarkMath).parse(markdown);
  const name = title.replaceAll(/\s+/g, ' ');
  const plainName = escapeLatex(name) === name ? [] : [`%% plainproblemname: ${name}`];
  return [
    `\\problemname{${escapeLatex(name)}}`,
    ...plainName,
    '',
    new LatexWriter(markdown, root).write(root),
    '',
  ].join('\n');
}
