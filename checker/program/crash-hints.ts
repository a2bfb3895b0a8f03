/** Detects mistakes in C sources that cause a run-time error with no diagnostic. */
import type { Run } from '../sandbox/run.js';
import type { Language } from './language.js';

/** The cause of a bad exit status, and what to change. */
export type CrashHint = string;

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const VOID_MAIN = /\bvoid\s+main\s*\(/;

export function findCrashHints({ imports }: Language, sources: Iterable<Buffer>): CrashHint[] {
  if (imports !== 'c') return [];
  const hasVoidMain = Array.from(sources, (source) => source.toString('latin1')).some(
    (text) => VOID_MAIN.test(text) && VOID_MAIN.test(text.replaceAll(COMMENT_OR_LITERAL, ' ')),
  );
  return hasVoidMain ? ['"void main" leaves the exit status to chance: declare it "int main" and return 0'] : [];
}

/** The message of a runtime error, followed by its likely cause if the source shows one. */
export function withCrashHint(message: string, hints: readonly CrashHint[], { stop, signal }: Run): string {
  return stop === undefined && signal === 0 ? [message, ...hints].join('; ') : message;
}
