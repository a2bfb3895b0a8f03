import { expect, test } from 'vitest';
import { writeLatex } from '../../../checker/statement/write-latex.js';

const bodyOf = async (markdown: string) => (await writeLatex(markdown, 'A')).replace('\\problemname{A}', '').trim();

test.for([
  ['50% of a_b & #1 cost \\$2', '50\\% of a\\_b \\& \\#1 cost \\$2'],
  ['\\input{secret} <int>', '\\textbackslash{}input\\{secret\\} \\textless{}int\\textgreater{}'],
  ['$a_1 \\le 10^9$', '$a_1 \\le 10^9$'],
  ['$$\nx^2\n$$', '$$\nx^2\n$$'],
  ['*a* **b** `--c_d`', '\\emph{a} \\textbf{b} \\texttt{-{}-c\\_d}'],
  ['## Input\n### More', '\\section*{Input}\n\n\\subsection*{More}'],
  ['1. [a]\n2. b', '\\begin{enumerate}\n\\item {[}a]\n\\item b\n\\end{enumerate}'],
  ['```\n% \\end{verbatim}\n```', '\\begin{verbatim}\n% \\end {verbatim}\n\\end{verbatim}'],
  ['[a][b]\n\n[b]: https://example.com/a%20b#c', '\\href{https://example.com/a\\%20b\\#c}{a}'],
  ['a[^1]\n\n[^1]: b[^1]', 'a\\footnote{b}'],
  ['x<sub>1</sub> <!-- hint --><u>y</u>', 'x\\textsubscript{1} \\underline{y}'],
])('%j', async ([markdown, latex]) => {
  expect(await bodyOf(markdown)).toBe(latex);
});

test('a table keeps its alignment and its empty cells', async () => {
  expect(await bodyOf('| a | b |\n|---|--:|\n| | 2 |')).toContain(
    '{|l|r|}\n\\hline\na & b \\\\ \\hline\n & 2 \\\\ \\hline',
  );
});

test('a title that needs escapes is given plainly too', async () => {
  expect(await writeLatex('', 'A & B')).toMatch(/^\\problemname\{A \\& B\}\n%% plainproblemname: A & B\n/);
});
