/**
 * Expands a text's own macros before it is parsed, as TeX does. The parser's expander works on the finished tree, where
 * a macro can no longer open an environment or a formula, and it knows no `\def`.
 */
import { BUILT_IN, DEFINERS, type Macro, type Macros } from './definitions.js';
import { TokenStream } from './token-stream.js';
import { isControlWord, tokenize } from './tokens.js';

/** How many characters one use of a macro may expand to, and all of them together. */
const MAX_EXPANSION = 20_000;
const MAX_TOTAL_EXPANSION = 200_000;

/** Polygon's samples are on the page already, and need not be valid LaTeX. */
const SAMPLE_COMMANDS = new Set(['\\exmp', '\\exmpfile']);

/** The converter reads these, to label a list's items. */
const LIST_LABELS = ['i', 'ii', 'iii', 'iv'].flatMap((level) => [`\\labelenum${level}`, `\\theenum${level}`]);

function readArguments(input: TokenStream, { parameters, fallback }: Macro): Map<string, readonly string[]> {
  const values = new Map<string, readonly string[]>();
  for (const [at, parameter] of parameters.entries()) {
    const following = parameters[at + 1] ?? '#';
    if (!parameter.startsWith('#')) {
      if (!parameters[at - 1]?.startsWith('#')) input.accept(parameter);
    } else if (at === 0 && fallback) values.set(parameter, input.readOptional() ?? fallback);
    else values.set(parameter, following.startsWith('#') ? input.readArgument() : input.readUntil(following));
  }
  return values;
}

/** Returns nothing if the result would be longer than `maxLength`. */
function substitute(input: TokenStream, macro: Macro, maxLength: number): string[] | undefined {
  const values = readArguments(input, macro);
  const tokens: string[] = [];
  let length = 0;
  for (const [at, token] of macro.body.entries()) {
    // In a definition within a definition, ##1 stands for #1.
    if (token === '##') continue;
    for (const part of macro.body[at - 1] === '##' ? [`#${token}`] : (values.get(token) ?? [token])) {
      if ((length += part.length) > maxLength) return undefined;
      tokens.push(part);
    }
  }
  return tokens;
}

function joinTokens(tokens: readonly string[]): string {
  return tokens
    .map((token, at) => (isControlWord(tokens[at - 1]) && /^\p{L}/u.test(token) ? ` ${token}` : token))
    .join('');
}

/** A macro that does not end within the limits becomes `\endlessmacro{name}`. */
export function expandMacros(source: string): string {
  const input = new TokenStream(tokenize(source));
  const macros: Macros = new Map();
  const output: string[] = [];
  let total = 0;
  let outermost = { name: '', start: 0, limit: 0 };

  function expand(name: string, macro: Macro): void {
    if (isControlWord(name)) input.skipSpace();
    const allowed = outermost.limit - total;
    const tokens = allowed > 0 ? substitute(input, macro, allowed) : undefined;
    total += 1 + Math.max(macro.body.length, tokens?.join('').length ?? allowed);
    if (tokens) input.putBack(tokens);
    else {
      input.discardExpansion();
      output.length = outermost.start;
      output.push(`\\endlessmacro{${outermost.name.replace('\\', '')}}`);
    }
  }

  function define(command: string): void {
    DEFINERS.get(command)?.(input, macros);
    for (const name of LIST_LABELS) {
      const body = macros.get(name)?.body;
      if (body && macros.delete(name)) output.push(`\\setlistlabel{${name.slice(1)}}{${joinTokens(body)}}`);
    }
  }

  while (input.peek() !== undefined) {
    const isOwn = !input.isExpanding;
    const token = input.next() ?? '';
    const name = token === '\\begin' || token === '\\end' ? `${token}{${input.readArgument().join('')}}` : token;
    const macro = macros.get(name);
    if (isOwn) outermost = { name, start: output.length, limit: Math.min(total + MAX_EXPANSION, MAX_TOTAL_EXPANSION) };
    if (macro) expand(name, macro);
    else if (DEFINERS.has(name)) define(name);
    else if (SAMPLE_COMMANDS.has(name)) {
      input.readArgument();
      input.readArgument();
    } else output.push(name === BUILT_IN ? (input.next() ?? '') : name);
  }
  return joinTokens(output);
}
