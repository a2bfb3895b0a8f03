/** Reads the commands that define macros and environments. */
import type { TokenStream } from './token-stream.js';
import { tokenize } from './tokens.js';

export interface Macro {
  /** `#1` and so on, with the tokens that delimit them in a `\def`. */
  readonly parameters: readonly string[];
  /** The value of an optional first argument that is not given. */
  readonly fallback?: readonly string[] | undefined;
  readonly body: readonly string[];
}

/** By name: `\x` for a command, and `\begin{x}` and `\end{x}` for an environment. */
export type Macros = Map<string, Macro>;

/** Marks a command that `\let` copied, so that it keeps its built-in meaning even if it is redefined later. */
export const BUILT_IN = '\\noexpand';

function readName(input: TokenStream): string {
  input.accept('*');
  return input.readArgument().join('').trim();
}

function readCommand(input: TokenStream): Macro {
  const count = Number(input.readOptional()?.join('').trim()[0] ?? 0);
  const parameters = Array.from({ length: count }, (_, at) => `#${at + 1}`);
  return { parameters, fallback: input.readOptional(), body: input.readArgument() };
}

function defineCommand(input: TokenStream, macros: Macros): void {
  macros.set(readName(input), readCommand(input));
}

function provideCommand(input: TokenStream, macros: Macros): void {
  const name = readName(input);
  const macro = readCommand(input);
  if (!macros.has(name)) macros.set(name, macro);
}

function defineTexMacro(input: TokenStream, macros: Macros): void {
  const name = readName(input);
  input.skipSpace();
  macros.set(name, { parameters: input.readUntil('{'), body: input.readUntil('}') });
}

function defineAlias(input: TokenStream, macros: Macros): void {
  const name = readName(input);
  input.accept('=');
  const original = readName(input);
  macros.set(name, macros.get(original) ?? { parameters: [], body: [BUILT_IN, original] });
}

function defineEnvironment(input: TokenStream, macros: Macros): void {
  const name = readName(input);
  const start = readCommand(input);
  macros.set(`\\begin{${name}}`, { ...start, body: ['\\begingroup', ...start.body] });
  macros.set(`\\end{${name}}`, { parameters: [], body: [...input.readArgument(), '\\endgroup'] });
}

function defineTheorem(input: TokenStream, macros: Macros): void {
  const name = readName(input);
  input.readOptional();
  const title = input.readArgument().join('');
  input.readOptional();
  macros.set(`\\begin{${name}}`, { parameters: [], body: tokenize(`\\begin{namedtheorem}{${title}}`) });
  macros.set(`\\end{${name}}`, { parameters: [], body: tokenize('\\end{namedtheorem}') });
}

function defineOperator(input: TokenStream, macros: Macros): void {
  macros.set(readName(input), { parameters: [], body: ['\\operatorname', '{', ...input.readArgument(), '}'] });
}

function definePairedDelimiter(input: TokenStream, macros: Macros): void {
  const name = readName(input);
  const body = ['\\left', ...input.readArgument(), '#1', '\\right', ...input.readArgument()];
  macros.set(name, { parameters: ['#1'], body });
}

/** The comments' remover has already chosen the branches of its conditionals. */
function defineSwitch(input: TokenStream, macros: Macros): void {
  const name = readName(input).slice('\\if'.length);
  for (const value of ['true', 'false']) macros.set(`\\${name}${value}`, { parameters: [], body: [] });
}

export const DEFINERS = new Map(
  Object.entries({
    '\\newcommand': defineCommand,
    '\\renewcommand': defineCommand,
    '\\DeclareRobustCommand': defineCommand,
    '\\providecommand': provideCommand,
    '\\def': defineTexMacro,
    '\\gdef': defineTexMacro,
    '\\edef': defineTexMacro,
    '\\xdef': defineTexMacro,
    '\\let': defineAlias,
    '\\newenvironment': defineEnvironment,
    '\\renewenvironment': defineEnvironment,
    '\\newtheorem': defineTheorem,
    '\\DeclareMathOperator': defineOperator,
    '\\DeclarePairedDelimiter': definePairedDelimiter,
    '\\newif': defineSwitch,
  }),
);
