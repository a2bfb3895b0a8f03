/** Mistakes in C and C++ that end a program with no word on why. Only the source shows them. */
import type { Run } from '../sandbox/run.js';
import type { Language } from './language.js';

export interface CrashHint {
  /** Whether the mistake ends a run by a signal, or by its exit status. */
  readonly endsBy: 'signal' | 'status';
  readonly advice: string;
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

const MISTAKES: readonly (CrashHint & { readonly pattern: RegExp })[] = [
  {
    pattern: /\bvoid\s+main\s*\(/,
    endsBy: 'status',
    advice: '"void main" leaves the exit status to chance: declare it "int main" and return 0',
  },
];

export function findCrashHints({ imports }: Language, sources: Iterable<Buffer>): CrashHint[] {
  if (imports !== 'c') return [];
  const texts = Array.from(sources, (source) => source.toString('latin1'));
  return MISTAKES.filter(({ pattern }) =>
    texts.some((text) => pattern.test(text) && pattern.test(text.replaceAll(COMMENT_OR_LITERAL, ' '))),
  );
}

/** The message of a runtime error, followed by its likely cause if the source shows one. */
export function withCrashHint(message: string, hints: readonly CrashHint[], { stop, signal }: Run): string {
  const hint = stop === undefined && hints.find(({ endsBy }) => endsBy === (signal === 0 ? 'status' : 'signal'));
  return hint ? `${message}; ${hint.advice}` : message;
}
