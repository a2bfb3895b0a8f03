/** Reads the preprocessor directives of C and C++ without running a compiler. */

/** Literals and numbers with digit separators are tokens too, so that a `/*` in or after them is read rightly. */
const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"(?:\\.|[^"\\\n])*"?|\b\d[\w']*|'(?:\\.|[^'\\\n])*'?/g;
const DIRECTIVE = /^\ufeff?[ \t]*#[ \t]*(\w+)[ \t]*(.*)/gm;

/** Joins continued lines, and puts a space for each comment and raw string. */
export function stripComments(source: string): string {
  return source
    .replaceAll(/\\\r?\n/g, '')
    .replaceAll(COMMENT_OR_LITERAL, (token) => (/^[/RuUL]/.test(token) ? ' ' : token));
}

/** Each directive's name, and the rest of its line. */
export function listDirectives(source: string): [name: string, rest: string][] {
  return Array.from(stripComments(source).matchAll(DIRECTIVE), ([, name = '', rest = '']) => [name, rest]);
}
