/** Explains run-time errors that come with no diagnostic, or with only a number. */
import type { Run } from '../sandbox/run.js';
import type { Language } from './language.js';

/** The cause of a bad exit status, and what to change. */
export interface CrashHint {
  readonly text: string;
  /** The default is any. */
  readonly exitStatus?: number;
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const VOID_MAIN = /\bvoid\s+main\s*\(/;

const PASCAL_ERRORS = {
  2: 'a file was not found',
  106: 'the input is not a number where one is read',
  200: 'a division by zero',
  201: 'a range check failed',
  202: 'the stack check of {$S+} failed, which allows only about 4 MiB',
  207: 'an invalid floating-point operation',
  215: 'an arithmetic overflow',
  216: 'an invalid memory access',
};

export function findCrashHints({ imports }: Language, sources: Iterable<Buffer>): CrashHint[] {
  if (imports === 'pascal')
    return Object.entries(PASCAL_ERRORS).map(([status, cause]) => ({
      text: `in Pascal that means: ${cause}`,
      exitStatus: Number(status),
    }));
  if (imports !== 'c') return [];
  const hasVoidMain = Array.from(sources, (source) => source.toString('latin1')).some(
    (text) => VOID_MAIN.test(text) && VOID_MAIN.test(text.replaceAll(COMMENT_OR_LITERAL, ' ')),
  );
  return hasVoidMain
    ? [{ text: '"void main" leaves the exit status to chance: declare it "int main" and return 0' }]
    : [];
}

/** The message of a runtime error, followed by its likely cause if the source shows one. */
export function withCrashHint(message: string, hints: readonly CrashHint[], { stop, signal, exitStatus }: Run): string {
  const texts = hints.filter((hint) => (hint.exitStatus ?? exitStatus) === exitStatus).map(({ text }) => text);
  return stop === undefined && signal === 0 ? [message, ...texts].join('; ') : message;
}
