/** Splits LaTeX into tokens that join to the same text, for the steps that TeX takes before it sees any structure. */

const INLINE_CODE =
  /\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?)(?:\{(?<braced>[^}\n]{0,500})\}|(?<mark>[^a-zA-Z\s{])(?<code>.{0,500}?)\k<mark>)/;
const CODE_BLOCK =
  /\\begin\s*\{(?<name>[vV]erbatim\*?|lstlisting|minted|alltt)\}(?<body>[^]*?)(?:\\end\s*\{\k<name>\}|$)/;
const URL_ARGUMENT = /\\(?:url|href|nolinkurl|path)\s*\{[^{}\n]{0,2000}\}/;
export const COMMENT_BLOCK = /\\begin\s*\{comment\}[^]*?(?:\\end\s*\{comment\}|$)/;

/** In these, `%` and `\iffalse` are literal. The length bounds keep the scan linear if one is never closed. */
export const LITERALS = [INLINE_CODE, CODE_BLOCK, URL_ARGUMENT];

export function joinPatterns(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'g');
}

export function isControlWord(token: string | undefined): boolean {
  return /^\\[a-zA-Z@]+$/.test(token ?? '');
}

const COMMENT = /%[^\n]*(?:\n[ \t]*)?/;
const TOKEN = joinPatterns([...LITERALS, COMMENT, /\\[a-zA-Z][a-zA-Z@]*|\\[^]?|#[#\d]|\s+|[^]/]);

/** Rewrites a literal in a form that the parser reads rightly. */
function normalizeLiteral(token: string): string[] {
  const block = CODE_BLOCK.exec(token);
  if (block?.index === 0) {
    const { name = '', body = '' } = block.groups ?? {};
    const options = name === 'minted' ? /^(\[[^\]]*\])?\{[^}]*\}/ : /^\[[^\]]*\]/;
    const code = (/^verbatim|^alltt/.test(name) ? body : body.replace(options, '')).replaceAll(
      /^[ \t]*\n|\n[ \t]*$/g,
      '',
    );
    if (name !== 'alltt') return [`\\begin{verbatim}${code}\\end{verbatim}`];
    const escaped = code.replaceAll(/(?<!\\)[%$&#]/g, '\\$&').replaceAll(' ', '~');
    return tokenize(`\\par{\\tt ${escaped.replaceAll('\n', '\\newline{}')}}\\par `);
  }
  const { braced, code = braced } = INLINE_CODE.exec(token)?.groups ?? {};
  if (code !== undefined) return [token.startsWith('\\verb') ? token : `\\verb\0${code}\0`];
  const start = token.indexOf('{');
  return [token.slice(0, start).trim(), ...tokenize(token.slice(start).replaceAll(/(?<!\\)[%$]/g, '\\$&'))];
}

/** One token for each command, parameter, run of spaces, piece of code and other character. Comments are left out. */
export function tokenize(source: string): string[] {
  const text = source.replaceAll(/\r\n?/g, '\n');
  return Array.from(text.matchAll(TOKEN)).flatMap(({ 0: token, index }) => {
    // A comment takes its line's end with it, but a blank line after it still ends the paragraph.
    if (token.startsWith('%')) return text[index + token.length] === '\n' ? '\n\n' : [];
    // The parser takes any command that starts like \verb for that one.
    if (/^\\verb[a-z]/.test(token)) return token.replace('v', 'V');
    return token.length > 2 && token.startsWith('\\') && !isControlWord(token) ? normalizeLiteral(token) : token;
  });
}
