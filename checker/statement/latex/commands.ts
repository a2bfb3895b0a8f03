/** The LaTeX that statements use: the common commands, ICPC's problemset class and Polygon's olymp.sty. */

type CommandMap = ReadonlyMap<string, string>;

function toMap(entries: Record<string, string>): CommandMap {
  return new Map(Object.entries(entries));
}

/** Commands that put their last argument in an element. */
export const WRAPPERS = toMap({
  section: 'h2',
  subsection: 'h3',
  subsubsection: 'h4',
  paragraph: 'h4',
  caption: 'figcaption',
  textbf: 'b',
  textit: 'i',
  textsl: 'i',
  emph: 'em',
  underline: 'u',
  sout: 'del',
  texttt: 'code',
  t: 'code',
  textsuperscript: 'sup',
  textsubscript: 'sub',
});

/** Commands that put the rest of their group in an element. */
export const SWITCHES = toMap({
  bf: 'b',
  bfseries: 'b',
  it: 'i',
  itshape: 'i',
  em: 'em',
  tt: 'code',
  ttfamily: 'code',
});

/** Commands and environments that start a section. */
export const HEADINGS = toMap({
  Input: 'Input',
  InputFile: 'Input',
  Output: 'Output',
  OutputFile: 'Output',
  Interaction: 'Interaction',
  Constraints: 'Constraints',
  Scoring: 'Scoring',
  Note: 'Note',
  Notes: 'Notes',
  Explanation: 'Explanation',
  Explanations: 'Explanations',
});

export const ENVIRONMENTS = toMap({
  itemize: 'ul',
  description: 'ul',
  enumerate: 'ol',
  center: 'center',
  figure: 'figure',
  wrapfigure: 'figure',
  quote: 'blockquote',
  quotation: 'blockquote',
});

export const SYMBOLS = toMap({
  ldots: '…',
  dots: '…',
  textendash: '–',
  textemdash: '—',
  textdegree: '°',
  copyright: '©',
  S: '§',
  textbackslash: '\\',
  textasciitilde: '~',
  textasciicircum: '^',
  textunderscore: '_',
  textbar: '|',
  textless: '<',
  textgreater: '>',
  textquotesingle: "'",
  textquotedbl: '"',
  LaTeX: 'LaTeX',
  TeX: 'TeX',
  aa: 'å',
  AA: 'Å',
  ae: 'æ',
  AE: 'Æ',
  o: 'ø',
  O: 'Ø',
  l: 'ł',
  L: 'Ł',
  ss: 'ß',
  i: 'i',
  ',': '\u202f',
  ';': ' ',
  '\n': ' ',
  quad: '\u2003',
  qquad: '\u2003\u2003',
  '-': '',
  '/': '',
  '@': '',
  '!': '',
});

/** The combining character that each command adds to its argument. */
export const ACCENTS = toMap({
  '`': '\u0300',
  "'": '\u0301',
  '^': '\u0302',
  '~': '\u0303',
  '=': '\u0304',
  u: '\u0306',
  '.': '\u0307',
  '"': '\u0308',
  r: '\u030a',
  H: '\u030b',
  v: '\u030c',
  c: '\u0327',
  k: '\u0328',
});

export const LIGATURES = toMap({
  '---': '—',
  '--': '–',
  '``': '“',
  "''": '”',
  '`': '‘',
  "'": '’',
  '<<': '«',
  '>>': '»',
});

/** Commands and environments that render nothing. The page already shows the title and the samples. */
export const IGNORED = new Set([
  'problemname',
  'Example',
  'Examples',
  'example',
  'exmp',
  'exmpfile',
  'nextsample',
  'remainingsamples',
  'newcommand',
  'renewcommand',
  'providecommand',
  'usepackage',
  'documentclass',
  'comment',
  'label',
  'hline',
  'cline',
  'toprule',
  'midrule',
  'bottomrule',
  'centering',
  'noindent',
  'color',
  'setlength',
  'vspace',
  'hspace',
  'smallskip',
  'medskip',
  'bigskip',
  'hfill',
  'newpage',
  'clearpage',
  'pagebreak',
  'tiny',
  'scriptsize',
  'footnotesize',
  'small',
  'normalsize',
  'large',
  'Large',
  'rm',
  'sf',
  'sc',
]);

/** The argument signatures of commands and environments that the parser does not know. */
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
