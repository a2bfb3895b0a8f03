import { type Reader, readerOf } from '../output/reader.js';

function labelOf(index: number, count: number): string {
  return count > 1 ? `case ${index + 1}: ` : '';
}

/** A line for a reference's `explain`. It describes the last case, since a shrunk input fails on its last case. */
export function explainCases<Case>(cases: readonly Case[], explain: (item: Case) => string): string {
  return labelOf(cases.length - 1, cases.length) + explain(cases.at(-1) as Case);
}

/**
 * Checks an output that has, for each case, `No`, or `Yes` and a move. `checkMove` reads the move and
 * rejects one that does not win. With several cases, each message starts with the case's number.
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
    const claim = labelled.keyword('Yes', 'No');
    const truth = wins(item) ? 'Yes' : 'No';
    if (claim !== truth) labelled.reject(`the answer is ${truth}, not ${claim}`);
    if (claim === 'Yes') checkMove(item, labelled);
  }
}
