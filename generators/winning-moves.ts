import { type Reader, readerOf } from './reader.js';

const MOST_EXPLAINED = 3;

function labelOf(index: number, count: number): string {
  return count > 1 ? `case ${index + 1}: ` : '';
}

/** A line for each of the first few cases, for a reference's `explain`. */
export function explainCases<Case>(cases: readonly Case[], explain: (item: Case) => string): string {
  return cases
    .slice(0, MOST_EXPLAINED)
    .map((item, index) => labelOf(index, cases.length) + explain(item))
    .join('\n');
}

/**
 * Checks an output that has, for each case, `No`, or `Yes` and a move. `checkMove` reads the move and
 * rejects one that does not win. Among several cases, every reason names its own.
 */
export function checkWinningMoves<Case>(
  cases: readonly Case[],
  output: Reader,
  wins: (item: Case) => boolean,
  checkMove: (item: Case, output: Reader) => void,
): void {
  let label = '';
  const labelled = readerOf(
    () => (output.atEnd() ? undefined : output.word('a token')),
    (reason) => output.reject(label + reason),
  );
  for (const [index, item] of cases.entries()) {
    label = labelOf(index, cases.length);
    const [claim, truth] = [labelled.keyword('Yes', 'No'), wins(item) ? 'Yes' : 'No'];
    if (claim !== truth) labelled.reject(`the answer is ${truth}, not ${claim}`);
    if (claim === 'Yes') checkMove(item, labelled);
  }
}
