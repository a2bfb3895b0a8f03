import { Solver, sos } from 'grundy/reference';
import { expect, test } from 'vitest';

const { explain, outcome, rules } = sos;
const solver = new Solver(rules);
const LETTERS = { win: 'F', loss: 'S', draw: 'D' };
const lengths = (max) => Array.from({ length: max }, (_, index) => index + 1);

test('the theorem gives the outcome that search finds, on both sides of both thresholds', () => {
  expect(lengths(17).map((cells) => outcome(BigInt(cells)))).toEqual(
    lengths(17).map((cells) => solver.outcome('_'.repeat(cells))),
  );
});

test('the first 18 lengths, and the largest', () => {
  const letters = lengths(18).map((cells) => LETTERS[outcome(BigInt(cells))]);
  expect(letters.join('')).toBe('DDDDDDFDFDFDFDFSFS');
  expect([outcome(10n ** 18n - 1n), outcome(10n ** 18n)]).toEqual(['win', 'loss']);
});

test('rows that share a key have one outcome, and no move is lost or repeated', () => {
  const plain = new Solver({ ...rules, key: (row) => row });
  let rows = [''];
  for (let cells = 1; cells <= 9; cells++) {
    rows = rows.flatMap((row) => [`${row}_`, `${row}S`, `${row}O`]);
    expect(rows.filter((row) => solver.outcome(row) !== plain.outcome(row))).toEqual([]);
  }
  const moves = [...rules.moves('_S_S')].map(({ cell, letter }) => `${cell}${letter}`);
  expect(moves).toEqual(['2O', '0S', '0O', '2S']);
});

test('the reason names the parity and the threshold', () => {
  expect(explain(14n)).toMatch(/^14 is even and below 16.*draw$/);
  expect(explain(7n)).toBe('7 is odd and at least 7, so the first player builds S__S and wins');
});
