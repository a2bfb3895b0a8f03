import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findGaps, parseToOutline } from './outline.js';

const raw = String.raw;
const enumerate = (options: string, body = raw`\item x\item y`) =>
  raw`\begin{enumerate}${options}${body}\end{enumerate}`;

test.for([
  [raw`50\% of a\_b \& \{c\} \$ % a comment`, 'p[50% of a_b & {c} $]'],
  ['a%\n  b %\n\nc', 'p[ab]p[c]'],
  ["``so'' --- -{}- \\texttt{--help ''}", "p[“so” — -- code[--help '']]"],
  [raw`Erd\H{o}s, caf\'e, \texttt{\^{}\char92\symbol{"7E}}`, raw`p[Erdős, café, code[^\~]]`],
  [raw`{\bf a} {\tt b} \t{c} \emph{d} \verb|_%| \lstinline{e$}`, 'p[b[a] code[b] code[c] em[d] code[_%] code[e$]]'],
  ['\\begin{lstlisting}[language=C]\na % b\n\\end{lstlisting}', 'pre[a % b]'],
  [raw`$a'' \le b$ \[c\] $$d$$`, raw`p[$[a'' \le b] $$[c] $$[d]]`],
  ['\\problemname{P}\nOne.\n\nTwo.\n\\section*{Input}\nThree.', 'p[One.]p[Two.]h2[Input]p[Three.]'],
  ['{\\small One.\n\nTwo.}\\vskip 2mm Three\\\\[2pt][a]', 'p[One.]p[Two. Threebr[][a]]'],
  [raw`\begin{Output}One line.\end{Output}`, 'div[h2[Output]p[One line.]]'],
  [
    raw`\url{http://a/b%20c_d#e} \href{http://a/\%41}{f}`,
    'p[a=http://a/b%20c_d#e[http://a/b%20c_d#e] a=http://a/%41[f]]',
  ],
  [raw`a\footnote{b}`, 'p[asup[a=#footnote-1[1]]]section[ol[li[b]]]'],
  [raw`\num{1000000} \num{2e5} \SI{3}{\kilo\meter}`, raw`p[$[1\,000\,000] $[2 \times 10^{5}] $[3\,\mathrm{km}]]`],
  [raw`\illustration{0.3}{a.png}{A pile}`, 'figure[img=a.png[]figcaption[A pile]]'],
  [
    raw`\begin{problem}{A+B}{in}{out}{1 second}{256 megabytes}Add.\InputFile Two.\Examples\begin{example}\exmp{1 $}{3}\end{example}\Note $x$\end{problem}`,
    'div[p[Add.]h2[Input]p[Two.]h2[Note]p[$[x]]]',
  ],

  [enumerate('', raw`\item a \item[Key] b`), 'ol[li=1.[p[a]]li[p[b[Key] b]]]'],
  [enumerate('[(a)]'), 'ol[li=(a)[p[x]]li=(b)[p[y]]]'],
  [enumerate(raw`[label=\Roman*), start=4]`), 'ol[li=IV)[p[x]]li=V)[p[y]]]'],
  [raw`\renewcommand{\labelenumi}{\Alph{enumi}:}` + enumerate(''), 'ol[li=A:[p[x]]li=B:[p[y]]]'],
  [enumerate('', raw`\setcounter{enumi}{2}\item` + enumerate('')), 'ol[li=3.[ol[li=(a)[p[x]]li=(b)[p[y]]]]]'],
  [
    raw`\begin{tabular}{|l|*{2}{r}|}\hline \multirow{2}{*}{a} & b & c \\[2pt] & \multicolumn{2}{c}{d} \\ \hline\end{tabular}`,
    'table[tbody[tr[td=2r[a]td=right[b]td=right[c]]tr[td=2=center[d]]]]',
  ],

  [
    raw`\ref{b}, \autoref{t}\begin{figure}\caption{A}\end{figure}\begin{table}[h]\caption{T}\label{t}\end{table}\begin{figure}\caption{B\label{b}}\end{figure}`,
    'p[2, Table 1]figure[figcaption[Figure 1: A]]figure[figcaption[Table 1: T]]figure[figcaption[Figure 2: B]]',
  ],
  [raw`\begin{equation}x\label{e}\end{equation}\eqref{e}`, raw`p[$$[\begin{equation*}x\tag{1}\end{equation*}](1)]`],
  [raw`\ref{i}` + enumerate('[a)]', raw`\item x\item\label{i}y`), 'p[b)]ol[li=a)[p[x]]li=b)[p[y]]]'],

  [raw`\newcommand{\maxn}{100}\newcommand{\bound}[1]{#1 \le \maxn}$\bound{n}$`, raw`p[$[n \le 100]]`],
  [raw`\def\pair(#1,#2){#2 and #1}\def\l{\le}\pair(a,b) $x\l y$`, raw`p[b and a $[x\le y]]`],
  [raw`\newcommand\hi[2][Hi]{#1 #2}\hi{a}, \hi[Bye]{b}`, 'p[Hi a, Bye b]'],
  [raw`\def\a{1}\a\def\a{2}\a \let\old\emph\def\emph#1{\old{#1!}}\emph{b}`, 'p[12em[b!]]'],
  [raw`\newenvironment{tip}{\begin{quote}}{\end{quote}}\begin{tip}a\end{tip}`, 'blockquote[p[a]]'],

  [raw`\newcommand{\again}{x\again}a \again{} b`, raw`p[a ?macro[\again] b]`],
  [raw`\def\twice#1{\twice{#1#1}}\def\b{c}\twice{a} \b`, raw`p[?macro[\twice] c]`],
  [raw`a \unheardof{b} \constructor`, raw`p[a ?command[\unheardof]b ?command[\constructor]]`],
  [
    raw`\begin{tikzpicture}\draw (0,0);\end{tikzpicture} \tikz\draw (1,1); a`,
    raw`p[?drawing[tikzpicture] ?drawing[\tikz] a]`,
  ],
  [raw`\begin{odd}a\end{odd}`, 'div[?environment[odd]p[a]]'],
  [raw`\ref{none} \input{gone} 5$`, 'p[?reference[none] ?include[gone] 5?unmatched[$]]'],
])('%j', async ([source, expected]) => {
  expect(await parseToOutline('latex', source)).toBe(expected);
  expect(await parseToOutline('latex', source.replaceAll('\n', '\r\n'))).toBe(expected);
});

test("the words that LaTeX adds are in the statement's language", async () => {
  expect(await parseToOutline('latex', raw`\caption{a}\InputFile`, 'zh-cn')).toBe('figcaption[图 1: a]h2[输入格式]');
});

test.for([
  raw`$n \le \num{100000} \text{ or \num{1e9}} \mbox{a $b$}$`,
  raw`\begin{eqnarray}a&=&b\\c&=&d\nonumber\end{eqnarray}`,
  raw`\begin{align}a&=\begin{cases}1\\2\end{cases}\label{a}\\b&=\eqref{a}\\\end{align}`,
  raw`\begin{equation}\begin{split}a\\b\end{split}\end{equation}\begin{multline*}a\\b\end{multline*}`,
  raw`\DeclareMathOperator{\lcm}{lcm}\[\lcm(a)\begin{array}{@{}l}b\end{array}\]`,
])('KaTeX accepts what becomes of %j', async (source) => {
  expect(await findGaps('latex', source)).toEqual([]);
});

test('macros that multiply stop at the limit, however often they are used', async () => {
  const levels = Array.from(
    'abcdefghij',
    (name, at) => raw`\def${'\\'}m${name}{${`\\m${'bcdefghijk'[at]}`.repeat(10)}}`,
  );
  const tree = await parseToOutline('latex', raw`\def\mk{x}${levels.join('')}${raw`\ma `.repeat(1000)}end`);
  expect(tree).toBe(`p[${raw`?macro[\ma]`.repeat(1000)}end]`);
});

test('a text that is nested too deeply is marked, and shown as its source', async () => {
  expect(await findGaps('latex', '{'.repeat(20_000) + '}'.repeat(20_000))).toEqual(['text ']);
});

test('no jumble of commands makes the converter give up', async () => {
  const pieces = raw`{ } [ ] $ & # #1 % \ \\ a 1 * \def \x \newcommand \let \item \ref \label \caption \char \url \verb \num
    \multicolumn \begin \end{tabular} \begin{tabular} \begin{enumerate} \end{enumerate} \includegraphics \color \input`;
  const sources = fc.array(fc.constantFrom(' ', '\n\n', ...pieces.split(/\s+/)), { maxLength: 20, size: 'max' });
  await fc.assert(
    fc.asyncProperty(sources, async (parts) => !(await findGaps('latex', parts.join(''))).includes('text ')),
    { numRuns: 500 },
  );
});
