import { FLOAT } from '../../../generators/base/tokens.js';
import { suggest } from '../../base/suggest.js';
import type { Comparison } from '../../problem/check.js';

const SWITCHES = new Map<string, keyof Comparison>([
  ['case_sensitive', 'caseSensitive'],
  ['space_change_sensitive', 'spaceSensitive'],
]);

const TOLERANCES = new Map<string, readonly (keyof Comparison)[]>([
  ['float_absolute_tolerance', ['absoluteTolerance']],
  ['float_relative_tolerance', ['relativeTolerance']],
  ['float_tolerance', ['absoluteTolerance', 'relativeTolerance']],
]);

/** Reads the default validator's arguments. `fault` makes the error for a wrong one. */
export function parseComparison(
  args: readonly string[],
  fault: (message: string) => Error,
  lastWins = false,
): Comparison {
  const comparison: Partial<Record<keyof Comparison, boolean | number>> = {};
  const rest = [...args];
  for (let word; (word = rest.shift()) !== undefined;) {
    const name = SWITCHES.get(word);
    const tolerances = TOLERANCES.get(word);
    if (name) {
      comparison[name] = true;
      continue;
    }
    if (!tolerances)
      throw fault(`unknown option "${word}". ${suggest(word, [...SWITCHES.keys(), ...TOLERANCES.keys()])}`);
    const value = rest.shift() ?? '';
    if (!FLOAT.test(value) || Number(value) < 0) throw fault(`${word} needs a number of 0 or more after it`);
    for (const tolerance of tolerances) {
      if (tolerance in comparison && !lastWins) throw fault(`${word} sets a tolerance that is already set`);
      comparison[tolerance] = Number(value);
    }
  }
  return comparison as Comparison;
}

/** The arguments that `parseComparison` reads as this comparison. */
export function formatComparison(comparison: Comparison): string[] {
  const switches = [...SWITCHES].flatMap(([word, name]) => (comparison[name] ? word : []));
  const tolerances = [...TOLERANCES].flatMap(([word, [name, other]]) =>
    name && !other && comparison[name] !== undefined ? [word, String(comparison[name])] : [],
  );
  return [...switches, ...tolerances];
}
