import type { Result } from '../judge/result.js';
import { findingLines, shrinkingLabel } from '../report/counterexample.js';
import { resultLines } from '../report/result.js';
import { jsonLine, printable } from '../report/text.js';
import { print, progress, printToStderr, style } from './output.js';

/** How results are printed: one in full, the failures in full and then a table, only a table, or as JSON. */
export type Layout = 'single' | 'several' | 'table' | 'json';

/** Prints each verdict as soon as it is known, and its counterexample when that is. */
export class ResultPrinter {
  readonly results: Result[] = [];
  /** The result whose failure is being shrunk. */
  pending: Result | undefined;

  constructor(private readonly layout: Layout) {}

  announce(result: Result): void {
    if (!this.pending && this.#showsInFull(result)) print(resultLines(result, style));
    this.pending = result;
    if (result.counterexample) progress.show(shrinkingLabel(result.counterexample));
  }

  conclude(result: Result): void {
    if (this.layout === 'json') print([jsonLine(result)]);
    if (this.layout === 'json' && this.#isNewFault(result)) printToStderr(`grundy: ${printable(result.message)}`);
    if (this.#showsInFull(result)) {
      const verdict = this.pending ? [] : resultLines(result, style);
      print([...verdict, ...findingLines(result, style), ...(this.layout === 'single' ? [] : [''])]);
    }
    this.pending = undefined;
    this.results.push(result);
  }

  #isNewFault({ verdict, message }: Result): boolean {
    return verdict === 'JE' && !this.results.some((other) => other.verdict === 'JE' && other.message === message);
  }

  #showsInFull(result: Result): boolean {
    if (this.layout === 'single' || this.layout === 'json') return this.layout === 'single';
    return this.#isNewFault(result) || (this.layout === 'several' && !['AC', 'JE'].includes(result.verdict));
  }
}
