/** Converts the TeX that statements commonly use to Unicode text. Unknown commands are left as written. */

const SYMBOLS: Readonly<Record<string, string>> = {
  le: '≤',
  leq: '≤',
  ge: '≥',
  geq: '≥',
  ne: '≠',
  neq: '≠',
  lt: '<',
  gt: '>',
  equiv: '≡',
  approx: '≈',
  times: '×',
  cdot: '·',
  oplus: '⊕',
  pm: '±',
  to: '→',
  in: '∈',
  sum: 'Σ',
  infty: '∞',
  mid: '|',
  bmod: 'mod',
  ldots: '…',
  dots: '…',
  cdots: '…',
  lfloor: '⌊',
  rfloor: '⌋',
  lceil: '⌈',
  rceil: '⌉',
  varphi: 'φ',
  phi: 'φ',
  left: '',
  right: '',
  quad: ' ',
  log: 'log',
  min: 'min',
  max: 'max',
  gcd: 'gcd',
};

const SCRIPTS: Readonly<Record<string, readonly [plain: string, small: string]>> = {
  '^': ['0123456789+-', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻'],
  _: ['0123456789+-ijkhmn', '₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₕₘₙ'],
};

function formatScript(mark: string, text: string): string {
  const [plain, small] = SCRIPTS[mark] ?? ['', ''];
  const letters = Array.from(text, (letter) => small[plain.indexOf(letter)]);
  if (letters.every((letter) => letter !== undefined)) return letters.join('');
  return text.length > 1 ? `${mark}(${text})` : mark + text;
}

export function texToText(tex: string): string {
  return tex
    .replaceAll(/\\(?:text|mathrm|operatorname|texttt)\{([^{}]*)\}/g, '$1')
    .replaceAll(/\\pmod\s?(?:\{([^{}]*)\}|(\w))/g, '(mod $1$2)')
    .replaceAll(/\\binom\{([^{}]*)\}\{([^{}]*)\}/g, 'C($1, $2)')
    .replaceAll(/\\([a-zA-Z]+)/g, (command, name: string) =>
      Object.hasOwn(SYMBOLS, name) ? (SYMBOLS[name] ?? '') : command,
    )
    .replaceAll(/(?<!\\)([_^])(?:\{([^{}]*)\}|(\w))/g, (_, mark: string, group?: string, letter?: string) =>
      formatScript(mark, group ?? letter ?? ''),
    )
    .replaceAll(/\\[,; ]/g, ' ')
    .replaceAll(/\\([{}_])|\{(,)\}/g, '$1$2');
}
