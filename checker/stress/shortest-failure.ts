import type { Result } from '../judge/result.js';
import { createCounterexample } from './counterexample.js';
import type { Budget, Search } from './search.js';
import type { Trial, Trials } from './trials.js';

const MAX_RUNS = 1000;

/** Without a written format, it draws on for a while and keeps the shortest input that fails in the same way. */
export async function findShortestFailure(
  trials: Trials,
  search: Search,
  first: Trial,
  { runs, deadline }: Budget,
  onShorter: (found: Pick<Result, 'message' | 'counterexample'>) => void,
): Promise<Trial> {
  const budget = { runs: Math.min(runs, search.runs + MAX_RUNS), deadline };
  let best = first;
  for (let next; (next = await search.next(budget, best.test.input.length));) {
    if (next.result.verdict !== first.result.verdict || next.isGuessed) continue;
    best = next;
    onShorter({ message: best.result.message, counterexample: await createCounterexample(trials, best, undefined) });
  }
  search.warnIfConstant();
  return best;
}
