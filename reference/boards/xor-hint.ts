import { sum } from '../nim.js';

/** The lines of a table: each value in decimal and in binary beside its label, and then their XOR. */
export function formatXorTable(values: readonly number[], labelOf: (index: number) => string): string[] {
  const rows = values.map((value, index) => ({ label: labelOf(index), value }));
  rows.push({ label: 'XOR', value: sum(values) });
  const labelWidth = Math.max(...rows.map(({ label }) => label.length));
  const largest = Math.max(...rows.map(({ value }) => value));
  return rows.map(({ label, value }) => {
    const decimal = String(value).padStart(String(largest).length);
    const binary = value.toString(2).padStart(largest.toString(2).length, '0');
    return `${label.padEnd(labelWidth)}  ${decimal} = ${binary}`;
  });
}

/** The line of a hint that says who wins. `move` is a winning one, as a board describes it. */
export function formatAdvice(move: string | undefined): string {
  return move === undefined ? 'You lose against perfect play, whatever you do.' : `You can win: ${move}.`;
}

export const NORMAL_RULE = 'The player to move loses exactly when the XOR is 0.';

/** `noun` is what one value is called. */
export function formatMisereRule(noun: string): string {
  return `While a ${noun} is above 1, the player to move loses exactly when the XOR is 0.
Once none is, that player loses exactly when the number of ones is odd.`;
}
