import { describe, expect, test } from 'vitest';
import { parseToTree as html } from '../../../checker/statement/html.js';
import { parseToTree as latex } from '../../../checker/statement/latex/convert.js';
import { parseToTree as markdown } from '../../../checker/statement/markdown.js';

/** A tree in short: `p[text b[bold] $[x]]`, with `$` and `$$` for the two kinds of formula. */
function outline(node) {
  if (node.type === 'text') return node.value;
  const inner = (node.children ?? [])
    .map(outline)
    .join('')
    .replaceAll(/[ \n]+/g, ' ')
    .trim();
  if (node.type !== 'element') return inner;
  const { className, src, href, colSpan } = node.properties;
  const name = { 'inline-math': '$', 'display-math': '$$' }[String(className)] ?? node.tagName;
  return `${[name, src ?? href ?? colSpan ?? []].flat().join('=')}[${inner}]`;
}

describe('Markdown', () => {
  test.each([
    ['$a_i * b_i * c$ and `$x$`', 'p[$[a_i * b_i * c] and code[$x$]]'],
    ['$$x^2$$', 'p[$$[x^2]]'],
    ['$$\nx\n$$', '$$[x]'],
    ['有$n$堆（$1 \\le n$）', 'p[有$[n]堆（$[1 \\le n]）]'],
    ['1~5 or 7~9', 'p[1~5 or 7~9]'],
    ['a <b onclick="x()">b</b>', 'p[a <b onclick="x()">b</b>]'],
    ['<script>x()</script>', '<script>x()</script>'],
    ['|a|\n|-|\n|1|', 'table[thead[tr[th[a]]] tbody[tr[td[1]]]]'],
  ])('%j', (source, expected) => {
    expect(outline(markdown(source))).toBe(expected);
    expect(outline(markdown(source.replaceAll('\n', '\r\n'))).replaceAll('\r', '')).toBe(expected);
  });
});

describe('LaTeX', () => {
  const raw = String.raw;
  test.each([
    [raw`50\% of a\_b \& \{c\} % a comment`, 'p[50% of a_b & {c}]'],
    ["``so'' --- \\texttt{--help ''}", "p[“so” — code[--help '']]"],
    [raw`Erd\H{o}s, caf\'e, \texttt{\^{}}`, 'p[Erdős, café, code[^]]'],
    [raw`{\bf a} {\tt b} \t{c} \emph{d} \verb|_|`, 'p[b[a] code[b] code[c] em[d] code[_]]'],
    [raw`$a'' \le b$ \[c\] $$d$$`, raw`p[$[a'' \le b] $$[c] $$[d]]`],
    ['\\problemname{P}\nOne.\n\nTwo.\n\\section*{Input}\nThree.', 'p[One.]p[Two.]h2[Input]p[Three.]'],
    [raw`\begin{Output}One line.\end{Output}`, 'div[h2[Output]p[One line.]]'],
    [raw`\begin{enumerate}\item a \item[Key] b\end{enumerate}`, 'ol[li[p[a]] li[p[b[Key] b]]]'],
    [
      raw`\begin{tabular}{|l|l|}\hline a & b \\ \multicolumn{2}{c}{c} \\ \hline\end{tabular}`,
      'table[tbody[tr[td[a]td[b]]tr[td=2[c]]]]',
    ],
    [raw`\illustration{0.3}{a.png}{A pile}`, 'figure[img=a.png[]figcaption[A pile]]'],
    [raw`\newcommand{\maxn}{100}\newcommand{\bound}[1]{#1 \le \maxn}$\bound{n}$`, raw`p[$[n \le 100]]`],
    [raw`\newcommand{\again}{\again}a \again`, raw`p[a \again]`],
    [raw`a \unheardof b \constructor`, raw`p[a \unheardof b \constructor]`],
    [
      raw`\begin{problem}{A+B}{in}{out}{1 second}{256 megabytes}Add.\InputFile Two.\Examples\begin{example}\exmp{1 2}{3}\end{example}\Note Easy.\end{problem}`,
      'div[p[Add.]h2[Input]p[Two.]h2[Note]p[Easy.]]',
    ],
  ])('%j', (source, expected) => {
    expect(outline(latex(source))).toBe(expected);
    expect(outline(latex(source.replaceAll('\n', '\r\n')))).toBe(expected);
  });
});

describe('HTML', () => {
  test("has Polygon's formulas and headings, without its title and samples", () => {
    const page = `<html><head><title>T</title></head><body><div class="problem-statement"><div class="header">A+B</div>
      <div class="section-title">Input</div><p>$$$n$$$, $$$$$$m$$$$$$, \\(k\\) for $5</p><pre>$$$x$$$</pre>
      <div class="sample-tests">1 2</div></div></body></html>`;
    expect(outline(html(page))).toBe('div[div[] h2[Input]p[$[n], $$[m], $[k] for $5]pre[$$$x$$$] div[]]');
  });
});
