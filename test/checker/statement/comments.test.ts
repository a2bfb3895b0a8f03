import { expect, test } from 'vitest';
import { removeComments } from '../../../checker/statement/comments.js';
import { removeLatexComments } from '../../../checker/statement/latex/comments.js';

const tex = String.raw;

test.for([
  ['a % hint\nb', 'a %\nb'],
  ['a%hint\r\n  b', 'a%\r\n  b'],
  [tex`a\\% hint`, tex`a\\%`],
  ['$x % hint\n$', '$x %\n$'],
  ['a\n\\begin{comment}\nhint %\n\\end{comment}\nb', 'a\n%\nb'],
  [tex`a \begin{comment} hint`, 'a '],
  ['a\n\\iffalse\nhint\n\\fi\nb', 'a\n%\nb'],
  [tex`a\iffalse \ifx\b\c hint \else hint \fi $p \iff q$ hint \fill \fi b`, 'a b'],
  ['a\\iffalse hint % \\fi\n hint \\fi b', 'a b'],
  [tex`\iffalse hint\else a\ifx\b\c d\else e\fi\fi b`, tex` a\ifx\b\c d\else e\fi b`],
  [tex`\iftrue a\else hint\fi b`, ' a b'],
  [tex`a\if0 hint \fi b`, 'a b'],
  [tex`a \iffalse hint`, 'a '],
  [tex`\newcommand{\todo}[1]{} a\todo{a {nested} \} hint} b`, tex`\newcommand{\todo}[1]{} a b`],
  [tex`\newif\ifkey \ifkey hint\else a\fi \keytrue\ifkey b\else hint\fi`, tex`\newif\ifkey  a \keytrue b`],
  [tex`a\end{document} hint`, tex`a\end{document}`],
])('LaTeX %j becomes %j', ([source, expected]) => {
  expect(removeLatexComments(source)).toBe(expected);
});

test.for([
  tex`50\% of $p \iff q$ {a}`,
  tex`\verb|%d \iffalse| and \lstinline{a % b} and \url{http://a/b%20c} and \href{http://a/%20}{d}`,
  '\\begin{verbatim}\na % b\n\\iffalse\n\\end{verbatim} c \\begin{lstlisting}\nprintf("%d");\n\\end{lstlisting}',
  tex`\newif\ifdraft \let\ifdraft\iffalse a`,
])('LaTeX %j stays as it is', (source) => {
  expect(removeLatexComments(source)).toBe(source);
});

test.for([
  ['a <!-- hint --> b<!---->c<!-->d', 'a  bcd'],
  ['a\r\n\r\n<!--\r\nhint\r\n\r\n```\r\nhint\r\n-->\r\nb', 'a\r\n\r\n\r\nb'],
  ['a <!-- hint\n\nhint `code` --> b', 'a  b'],
  ['> - a <!-- `hint --> `b`', '> - a  `b`'],
  ['𝑥 `<!--` <!-- hint --> `-->`', '𝑥 `<!--`  `-->`'],
  ['a\n\n<!-- hint', 'a\n\n'],
  ['a [b]\n\n[//]: # (hint)\n[b]: c.png\n', 'a [b]\n\n\n[b]: c.png\n'],
  ['```\n<!-- a -->\n```\n\n    <!-- b -->\n\n$<!-- c -->$ \\<!-- d -->', undefined],
])('Markdown %j becomes %j', ([source, expected = source]) => {
  expect(removeComments(source!, 'markdown')).toBe(expected);
});

test('HTML loses its comments', () => {
  expect(removeComments('<p>a<!-- <b>hint</b>\n --> &lt;!-- b --&gt;</p>', 'html')).toBe('<p>a &lt;!-- b --&gt;</p>');
});
