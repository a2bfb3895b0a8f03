/** Splits text into tokens with no grammar. It serves the languages that have no parser, and what a parser leaves whole. */

export interface Token {
  /** A `name` is an identifier, which could be renamed. */
  readonly kind: 'name' | 'string' | 'other';
  readonly text: string;
  /** Offsets in the source. */
  readonly from: number;
  readonly to: number;
}

export interface Lexicon {
  /** Matches a `comment`, a `string`, a `word`, or any other token. */
  readonly pattern: RegExp;
  readonly keywords: ReadonlySet<string>;
  readonly ignoresCase?: boolean;
}

export const C_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
export const C_STRING = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'`;

/** `comment` and `string` are regular expressions. Spaces separate the keywords. */
export function createLexicon(comment: string, string: string, keywords: string): Lexicon {
  const word = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
  return {
    pattern: new RegExp(
      String.raw`(?<comment>${comment})|(?<string>${string})|(?<word>${word})|\d\w*(?:\.\d\w*)?|\S`,
      'gu',
    ),
    keywords: new Set(keywords.split(' ')),
  };
}

/** The tokens of `source` between two offsets, without comments. */
export function* lex(source: string, lexicon: Lexicon, start = 0, end = source.length): Generator<Token> {
  for (const { 0: spelt, index, groups } of source.slice(start, end).matchAll(lexicon.pattern)) {
    if (groups?.comment !== undefined) continue;
    const text = lexicon.ignoresCase ? spelt.toLowerCase() : spelt;
    const isName = groups?.word !== undefined && !lexicon.keywords.has(text);
    const kind = groups?.string === undefined ? (isName ? 'name' : 'other') : 'string';
    yield { kind, text, from: start + index, to: start + index + spelt.length };
  }
}
