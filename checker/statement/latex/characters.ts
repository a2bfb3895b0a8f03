/** The commands and ligatures that stand for characters. */
import { toString } from 'hast-util-to-string';
import { h } from 'hastscript';
import { type Handlers, mapHandlers } from './context.js';

const SYMBOLS = {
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
  textellipsis: '…',
  P: '¶',
  dag: '†',
  ddag: '‡',
  pounds: '£',
  textsterling: '£',
  euro: '€',
  texteuro: '€',
  textdollar: '$',
  textcent: '¢',
  textyen: '¥',
  textcopyright: '©',
  textregistered: '®',
  texttrademark: '™',
  textbullet: '•',
  textperiodcentered: '·',
  texttimes: '×',
  textpm: '±',
  textmu: 'µ',
  textminus: '−',
  textnumero: '№',
  textcelsius: '°C',
  degree: '°',
  checkmark: '✓',
  textvisiblespace: '␣',
  textasteriskcentered: '*',
  textasciigrave: '`',
  textbraceleft: '{',
  textbraceright: '}',
  lbrack: '[',
  rbrack: ']',
  slash: '/',
  textquoteleft: '‘',
  textquoteright: '’',
  lq: '‘',
  rq: '’',
  textquotedblleft: '“',
  textquotedblright: '”',
  glqq: '„',
  grqq: '“',
  guillemotleft: '«',
  guillemotright: '»',
  textexclamdown: '¡',
  textquestiondown: '¿',
  textleftarrow: '←',
  textrightarrow: '→',
  textuparrow: '↑',
  textdownarrow: '↓',
  oe: 'œ',
  OE: 'Œ',
  th: 'þ',
  TH: 'Þ',
  dh: 'ð',
  DH: 'Ð',
  dj: 'đ',
  DJ: 'Đ',
  j: 'j',
  space: ' ',
  enspace: '\u2002',
  enskip: '\u2002',
  thinspace: '\u202f',
  nobreakspace: '\u00a0',
  hfill: ' ',
  hfil: ' ',
  dotfill: ' … ',
  ':': ' ',
};

/** The combining character that each command adds to its argument. */
const ACCENTS = {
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
  d: '\u0323',
  b: '\u0331',
};

const LIGATURES: Readonly<Record<string, string>> = {
  '"---': '—',
  '---': '—',
  '--': '–',
  '``': '“',
  "''": '”',
  '`': '‘',
  "'": '’',
  '<<': '«',
  '>>': '»',
};

const LIGATURE = new RegExp(Object.keys(LIGATURES).join('|'), 'g');

export function applyLigatures(text: string): string {
  return text.replaceAll(LIGATURE, (letters) => LIGATURES[letters] ?? letters);
}

/** By its decimal, "hexadecimal, 'octal or `literal code. */
function decodeCharacter(code: string): string {
  if (code.startsWith('`')) return code.slice(-1);
  const point = Number(code.replace('"', '0x').replace("'", '0o'));
  return point >= 32 && point <= 0xffff ? String.fromCharCode(point) : '\ufffd';
}

export const CHARACTER_COMMANDS: Handlers = {
  ...mapHandlers(SYMBOLS, (symbol) => () => symbol),
  ...mapHandlers(ACCENTS, (accent, name) => (input, { convert }) => {
    const letters = toString(h(null, convert(input.readArgument())));
    return letters === '' ? name : letters.replace(/^./u, `$&${accent}`).normalize();
  }),
  symbol: (input) => decodeCharacter(input.readRawArgument()),
  char(input) {
    const base = ['`', '"', "'"].find((mark) => input.accept(mark)) ?? '';
    const [, code = '', rest = ''] = /^(\d+(?![A-F])|[\dA-F]{2,4}|\\?.)(.*)/.exec(input.readRawArgument()) ?? [];
    return decodeCharacter(base + code) + rest;
  },
  xspace(input) {
    const next = input.peek();
    return next?.type === 'string' && /^[.,:;!?')/-]/.test(next.content) ? '' : ' ';
  },
};
