/** What passes between the judge and the thread that runs a problem's TypeScript. */
import type { Operations } from './operations.js';

export type Call = [operation: keyof Operations, ...parameters: unknown[]];

/** A fault's `place` is the file and line of the problem's code that threw. */
export type Reply = { readonly value: unknown } | { readonly fault: string; readonly place: string | undefined };

/** The first message: the thread's own folder in /proc, if there is one. */
export interface Greeting {
  readonly procFolder: string | undefined;
}
