/** Reads a source as sections of tokens: one for each function or class, and one for the rest. Their order means nothing. */
import type { Parser, SyntaxNode } from '@lezer/common';
import { lex, type Lexicon, type Token } from './lexer.js';
import type { Syntax } from './syntax.js';

// These match the names of nodes in all of Lezer's grammars.
const SECTION =
  /^(?:(?:Function|Method|Constructor|Class|Struct|Impl)(?:Definition|Declaration|Decl|Item)|TemplateDeclaration|DecoratedStatement)$/;
const SKIPPED =
  /Comment$|^(?:Import(?:Statement|Declaration|Decl)|Package(?:Declaration|Clause)|Us(?:ing|e)Declaration)$/;
const STRING = /^(?:(?:Raw|Template)?String|StringLiteral|TextBlock|CharLiteral|CharacterLiteral|Char|Rune)$/;
const NAME = /Identifier$|Name$|Definition$|^Label$/;

/** What can be added or left out without changing the program. Prototypes come with reordering the functions of a C program. */
function isInessential(node: SyntaxNode, source: string): boolean {
  switch (node.name) {
    case 'PreprocDirective':
      return /^#\s*(?:include|pragma)/.test(source.slice(node.from, node.to));
    case 'ExpressionStatement':
      return node.firstChild?.name === 'String';
    case 'Declaration':
      return node.parent?.type.isTop === true && node.getChild('FunctionDeclarator') !== null;
    case 'NamespaceIdentifier':
      return source.slice(node.from, node.to) === 'std';
    default:
      return SKIPPED.test(node.name);
  }
}

function parseSections(source: string, parser: Parser, lexicon: Lexicon): Token[][] {
  const sections: Token[][] = [[]];
  const open = [...sections];
  let done = 0;
  // A tree leaves out some punctuation, and does not divide the body of a macro or the text of a syntax error.
  const lexUpTo = (end: number): void => {
    if (end <= done) return;
    if (source.slice(done, end).trim() !== '')
      for (const token of lex(source, lexicon, done, end)) open.at(-1)?.push(token);
    done = end;
  };
  parser.parse(source).iterate({
    enter({ name, from, to, node, type }) {
      lexUpTo(from);
      const isKept = !isInessential(node, source);
      const isString = STRING.test(name);
      if (isKept && !isString && (node.firstChild || type.isError || type.isTop || name === 'PreprocArg')) {
        if (SECTION.test(name)) {
          open.push([]);
          sections.push(open.at(-1) as Token[]);
        }
        return true;
      }
      const kind = isString || name === 'FormatString' ? 'string' : NAME.test(name) ? 'name' : 'other';
      if (isKept && to > from) open.at(-1)?.push({ kind, text: source.slice(from, to), from, to });
      done = Math.max(done, to);
      return false;
    },
    leave({ name, to }) {
      lexUpTo(to);
      if (SECTION.test(name)) open.pop();
    },
  });
  return sections;
}

function lexSections(source: string, { lexicon, functionStarts = [] }: Syntax): Token[][] {
  const sections: Token[][] = [[]];
  const startsFunction = (token: Token | undefined): boolean => functionStarts.includes(token?.text ?? '');
  for (const token of lex(source, lexicon)) {
    if (startsFunction(token) && !startsFunction(sections.at(-1)?.at(-1))) sections.push([]);
    sections.at(-1)?.push(token);
  }
  return sections;
}

/** They come and go with the layout, or with a `std::`. */
const PUNCTUATION = new Set(['{', '}', ';', ',', '::']);

function normalize(token: Token): Token {
  if (token.kind === 'name') return { ...token, text: 'name' };
  if (token.kind === 'other') return token;
  // Names in braces are those of an interpolation.
  return { ...token, text: `"${token.text.toLowerCase().replaceAll(/\{[^{}]*\}|\$\w+|[\s"'`]/g, '')}` };
}

/** All names are alike, and there are no comments or imports. */
export function tokenize(source: string, syntax: Syntax): Token[][] {
  const sections = syntax.parser ? parseSections(source, syntax.parser, syntax.lexicon) : lexSections(source, syntax);
  return sections
    .map((tokens) => tokens.filter(({ text }) => !PUNCTUATION.has(text)).map(normalize))
    .filter((tokens) => tokens.length > 0);
}
