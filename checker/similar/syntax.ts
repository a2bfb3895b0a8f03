/** How each language is read. Sources are compared only with those of the same syntax. */
import type { Parser } from '@lezer/common';
import { parser as cpp } from '@lezer/cpp';
import { parser as go } from '@lezer/go';
import { parser as java } from '@lezer/java';
import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import { parser as rust } from '@lezer/rust';
import { C_COMMENT, C_STRING, createLexicon, type Lexicon } from './lexer.js';

export interface Syntax {
  readonly lexicon: Lexicon;
  readonly parser?: Parser;
  /** With no parser, the keywords that start a function. */
  readonly functionStarts?: readonly string[];
}

const KEYWORDS = 'if else for while do break continue return switch case class new try catch true false null';
const C_LIKE = createLexicon(C_COMMENT, C_STRING, `${KEYWORDS} int long double char bool void auto const`);

/** The lexicon skips a line of imports as it does a comment. */
const IMPORT = String.raw`(?<![^\n])[ \t]*(?:import|package|using)[ \t]+[\w.* \t]+`;
const LONG_STRING = String.raw`"""[^]*?(?:"""|$)|@"(?:""|[^"])*"?`;

const KOTLIN: Syntax = {
  lexicon: createLexicon(
    `${C_COMMENT}|${IMPORT}`,
    `${LONG_STRING}|${C_STRING}`,
    `${KEYWORDS} fun val var when in is as object until downTo step repeat Int Long Double String Boolean IntArray LongArray print println`,
  ),
  functionStarts: ['fun', 'class'],
};

const CSHARP: Syntax = {
  lexicon: createLexicon(
    `${C_COMMENT}|${IMPORT}`,
    `${LONG_STRING}|${C_STRING}`,
    `${KEYWORDS} static public private struct foreach in var out ref int long double char bool string void Console Math Parse WriteLine ReadLine`,
  ),
  functionStarts: ['static', 'public', 'private', 'class', 'struct'],
};

const PASCAL: Syntax = {
  lexicon: {
    ...createLexicon(
      String.raw`//.*|\{[^}]*\}?|\(\*[^]*?(?:\*\)|$)`,
      String.raw`'(?:''|[^'\n])*'?`,
      'procedure function var const type array of record begin end if then else for to downto do while repeat until case ' +
        'and or not xor div mod shl shr true false integer longint int64 real double char string boolean read readln write writeln inc dec exit',
    ),
    ignoresCase: true,
  },
  functionStarts: ['procedure', 'function'],
};

const C_FAMILY: Syntax = { lexicon: C_LIKE, parser: cpp };
const PYTHON: Syntax = { lexicon: C_LIKE, parser: python };
const JAVASCRIPT: Syntax = { lexicon: C_LIKE, parser: javascript.configure({ dialect: 'ts' }) };

/** By a language's id. */
const SYNTAXES = new Map<string, Syntax>([
  ['c', C_FAMILY],
  ['cpp', C_FAMILY],
  ['python', PYTHON],
  ['pypy', PYTHON],
  ['python2', PYTHON],
  ['java', { lexicon: C_LIKE, parser: java }],
  ['rust', { lexicon: C_LIKE, parser: rust }],
  ['go', { lexicon: C_LIKE, parser: go }],
  ['javascript', JAVASCRIPT],
  ['typescript', JAVASCRIPT],
  ['kotlin', KOTLIN],
  ['csharp', CSHARP],
  ['pascal', PASCAL],
]);

/** For the languages that a configuration file adds. */
const GENERIC: Syntax = { lexicon: createLexicon(`${C_COMMENT}|#.*`, C_STRING, `${KEYWORDS} def end then`) };

export function findSyntax(languageId: string): Syntax {
  return SYNTAXES.get(languageId) ?? GENERIC;
}
