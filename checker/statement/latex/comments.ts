/** Removes the text that TeX would skip. It scans tokens instead of parsing, so everything else stays byte for byte. */
import { COMMENT_BLOCK, joinPatterns, LITERALS } from './tokens.js';

const DECLARATIONS = [/\\let\s*\\[a-zA-Z@]+\s*=?\s*\\if[a-z]+/, /\\newif\s*\\if[a-zA-Z@]+/];
const COMMANDS = [/\\end\s*\{document\}/, /\\if\s*0(?=\s)/, /\\[a-zA-Z@]+/, /\\[^]/];
const TOKEN = joinPatterns([...LITERALS, ...DECLARATIONS, /%[^\r\n]*/, COMMENT_BLOCK, ...COMMANDS, /[{}]|[^\\%{}]+/]);

/** Matches a conditional. The exceptions have no `\fi`: `\iff` is a symbol, and the others take arguments. */
const CONDITIONAL = /^\\if(?!f$|thenelse$|def$|undef$|strequal$|strempty$|toggle$|bool$)(?:[a-zA-Z@]*|\s*0)$/;
const END_OF_INPUT = /^\\(?:endinput|end\s*\{document\})$/;
/** Matches the definition of a command that discards its argument, such as `\newcommand{\todo}[1]{}`. */
const DISCARDING_COMMAND =
  /\\(?:re)?newcommand\*?\s*\{?(\\[a-zA-Z]+)\}?\s*\[1\]\s*\{\s*\}|\\def\s*(\\[a-zA-Z]+)#1\{\s*\}/g;

/** The conditionals whose value is known: the constants, and the switches that the text declares. */
class Switches {
  /** problemtools sets `\ifplastex` when it makes a web page. */
  readonly #values = new Map(Object.entries({ true: true, false: false, 0: false, plastex: true }));

  get(token: string): boolean | undefined {
    return token.startsWith('\\if') ? this.#values.get(token.slice('\\if'.length).trim()) : undefined;
  }

  /** Follows `\newif\ifx`, `\let\ifx\iftrue`, `\xtrue` and `\xfalse`. */
  update(token: string): void {
    const [, declared, source = '\\iffalse'] =
      /^\\(?:newif|let)\s*\\if([a-zA-Z@]+)\s*=?\s*(\\if\w+)?$/.exec(token) ?? [];
    const [, assigned = '', word] = /^\\([a-zA-Z@]+)(true|false)$/.exec(token) ?? [];
    const initial = this.get(source);
    if (declared !== undefined && initial !== undefined) this.#values.set(declared, initial);
    else if (this.#values.has(assigned)) this.#values.set(assigned, word === 'true');
  }
}

/** The index of the `\else` or `\fi` that ends the branch which starts at `from`. */
function findBranchEnd(tokens: readonly string[], from: number): number {
  for (let at = from + 1, depth = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    if (CONDITIONAL.test(token)) depth++;
    else if (token === '\\fi' ? depth-- === 0 : token === '\\else' && depth === 0) return at;
  }
  return tokens.length;
}

function findGroupEnd(tokens: readonly string[], from: number): number {
  for (let at = from, depth = 0; at < tokens.length; at++) {
    if (tokens[at] === '{') depth++;
    else if (tokens[at] === '}' && --depth === 0) return at;
  }
  return tokens.length;
}

/** A comment's `%` is kept, because it joins its line to the next. */
export function removeLatexComments(source: string): string {
  const tokens = Array.from(source.match(TOKEN) ?? [], (token) => (token.startsWith('%') ? '%' : token));
  const discarding = new Set(
    Array.from(tokens.join('').matchAll(DISCARDING_COMMAND), ([, name, other]) => name ?? other),
  );
  const kept: string[] = [];
  /** For each open conditional, whether its value is known. Those lose their `\else` and `\fi` too. */
  const conditionals: boolean[] = [];
  const switches = new Switches();
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    const value = switches.get(token);
    const isInConstant = conditionals.at(-1) === true;
    if (END_OF_INPUT.test(token)) return kept.join('') + (token === '\\endinput' ? '' : token);
    if (value === false) {
      at = findBranchEnd(tokens, at);
      if (tokens[at] === '\\else') conditionals.push(true);
    } else if (value) conditionals.push(true);
    else if (isInConstant && (token === '\\else' || token === '\\fi')) {
      if (token === '\\else') at = findBranchEnd(tokens, at);
      conditionals.pop();
    } else if (discarding.has(token) && tokens[at + 1] === '{') at = findGroupEnd(tokens, at + 1);
    else if (!/^\\begin\s*\{comment\}/.test(token)) {
      switches.update(token);
      if (CONDITIONAL.test(token)) conditionals.push(false);
      else if (token === '\\fi') conditionals.pop();
      kept.push(token);
      continue;
    }
    // Keep a `%` on a line that has become empty, since a blank line would end the paragraph.
    if (/^[ \t]*[\r\n]/.test(tokens[at + 1] ?? '') && /\n[ \t]*$/.test(kept.at(-1) ?? '')) kept.push('%');
  }
  return kept.join('');
}
