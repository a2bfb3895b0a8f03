/** The LaTeX that statements use: the common commands, ICPC's problemset class and Polygon's olymp.sty. */

type Table = ReadonlyMap<string, string>;

function table(entries: Record<string, string>): Table {
  return new Map(Object.entries(entries));
}

/** Commands that put their last argument in an element. */
export const WRAPPERS = table({
  ...{ section: 'h2', subsection: 'h3', subsubsection: 'h4', paragraph: 'h4', caption: 'figcaption' },
  ...{ textbf: 'b', textit: 'i', textsl: 'i', emph: 'em', underline: 'u', sout: 'del', texttt: 'code', t: 'code' },
  ...{ textsuperscript: 'sup', textsubscript: 'sub' },
});

/** Commands that put the rest of their group in an element. */
export const SWITCHES = table({
  bf: 'b',
  bfseries: 'b',
  it: 'i',
  itshape: 'i',
  em: 'em',
  tt: 'code',
  ttfamily: 'code',
});

/** Commands and environments that start a section. */
export const HEADINGS = table({
  ...{ Input: 'Input', InputFile: 'Input', Output: 'Output', OutputFile: 'Output', Interaction: 'Interaction' },
  ...{ Constraints: 'Constraints', Scoring: 'Scoring', Note: 'Note', Notes: 'Notes' },
  ...{ Explanation: 'Explanation', Explanations: 'Explanations' },
});

export const ENVIRONMENTS = table({
  ...{ itemize: 'ul', description: 'ul', enumerate: 'ol', center: 'center' },
  ...{ figure: 'figure', wrapfigure: 'figure', quote: 'blockquote', quotation: 'blockquote' },
});

export const SYMBOLS = table({
  ...{ ldots: '…', dots: '…', textendash: '–', textemdash: '—', textdegree: '°', copyright: '©', S: '§' },
  ...{ textbackslash: '\\', textasciitilde: '~', textasciicircum: '^', textunderscore: '_', textbar: '|' },
  ...{ textless: '<', textgreater: '>', textquotesingle: "'", textquotedbl: '"', LaTeX: 'LaTeX', TeX: 'TeX' },
  ...{ aa: 'å', AA: 'Å', ae: 'æ', AE: 'Æ', o: 'ø', O: 'Ø', l: 'ł', L: 'Ł', ss: 'ß', i: 'i' },
  ...{ ',': '\u202f', ';': ' ', '\n': ' ', quad: '\u2003', qquad: '\u2003\u2003', '-': '', '/': '', '@': '', '!': '' },
});

/** The combining mark that each command puts on its argument. */
export const ACCENTS = table({
  ...{ '`': '\u0300', "'": '\u0301', '^': '\u0302', '~': '\u0303', '=': '\u0304', u: '\u0306', '.': '\u0307' },
  ...{ '"': '\u0308', r: '\u030a', H: '\u030b', v: '\u030c', c: '\u0327', k: '\u0328' },
});

export const LIGATURES = table({
  '---': '—',
  '--': '–',
  '``': '“',
  "''": '”',
  '`': '‘',
  "'": '’',
  '<<': '«',
  '>>': '»',
});

/** Commands and environments that show nothing. The page has the title and the samples already. */
export const SILENT = new Set([
  ...['problemname', 'Example', 'Examples', 'example', 'exmp', 'exmpfile', 'nextsample', 'remainingsamples'],
  ...['newcommand', 'renewcommand', 'providecommand', 'usepackage', 'documentclass', 'comment', 'label'],
  ...['hline', 'cline', 'toprule', 'midrule', 'bottomrule', 'centering', 'noindent', 'color', 'setlength'],
  ...['vspace', 'hspace', 'smallskip', 'medskip', 'bigskip', 'hfill', 'newpage', 'clearpage', 'pagebreak'],
  ...['tiny', 'scriptsize', 'footnotesize', 'small', 'normalsize', 'large', 'Large', 'rm', 'sf', 'sc'],
]);

/** The arguments of those that the parser does not know. */
export const SIGNATURES = {
  macros: {
    ...Object.fromEntries([...ACCENTS.keys(), 'problemname', 'cline', 't'].map((name) => [name, { signature: 'm' }])),
    ...Object.fromEntries(['exmp', 'exmpfile', 'epigraph'].map((name) => [name, { signature: 'm m' }])),
    illustration: { signature: 'o m m m' },
  },
  environments: {
    problem: { signature: 'm m m m m' },
    tutorial: { signature: 'm' },
    wrapfigure: { signature: 'o m m' },
  },
};
