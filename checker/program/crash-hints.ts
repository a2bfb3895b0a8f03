/** Explains run-time errors that come with no diagnostic, or with only a number. */
import { joinClauses, type Message, msg } from '../i18n/message.js';
import type { Run } from '../sandbox/run.js';
import type { Language } from './language.js';

/** The cause of a bad exit status, and what to change. */
export interface CrashHint {
  readonly text: Message;
  /** The default is any. */
  readonly exitStatus?: number;
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const VOID_MAIN = /\bvoid\s+main\s*\(/;

const PASCAL_ERRORS = {
  2: msg('a file was not found'),
  106: msg('the input is not a number where one is read'),
  200: msg('a division by zero'),
  201: msg('a range check failed'),
  202: msg('the stack check of {directive} failed, which allows only about 4 MiB', { directive: '{$S+}' }),
  207: msg('an invalid floating-point operation'),
  215: msg('an arithmetic overflow'),
  216: msg('an invalid memory access'),
};

export function findCrashHints({ imports }: Language, sources: Iterable<Buffer>): CrashHint[] {
  if (imports === 'pascal')
    return Object.entries(PASCAL_ERRORS).map(([status, cause]) => ({
      text: msg('in Pascal that means: {cause}', { cause }),
      exitStatus: Number(status),
    }));
  if (imports !== 'c') return [];
  const hasVoidMain = Array.from(sources, (source) => source.toString('latin1')).some(
    (text) => VOID_MAIN.test(text) && VOID_MAIN.test(text.replaceAll(COMMENT_OR_LITERAL, ' ')),
  );
  return hasVoidMain
    ? [{ text: msg('"void main" leaves the exit status to chance: declare it "int main" and return 0') }]
    : [];
}

/** The message of a runtime error, followed by its likely cause if the source shows one. */
export function withCrashHint(
  message: Message,
  hints: readonly CrashHint[],
  { stop, signal, exitStatus }: Run,
): Message {
  const texts = hints.filter((hint) => (hint.exitStatus ?? exitStatus) === exitStatus).map(({ text }) => text);
  return stop === undefined && signal === 0 ? texts.reduce(joinClauses, message) : message;
}
