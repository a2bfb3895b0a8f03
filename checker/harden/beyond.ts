/** Says which inputs beyond an inferred format are worth a test, though no validator can approve them. */
import { listChanges } from '../mutate/mutation.js';
import type { GoalsByInput } from './choose.js';
import type { Goal } from './goals.js';
import type { Input, Suspect } from './suspect.js';

const BREACH_WEIGHT = 4;

/** Its subject, as in `n` for `n is 12, outside 1..9`. */
function nameBreach({ beyond = '' }: Input): string {
  return beyond.replace(/ (?:is|has) .*/, '');
}

/** An input within round bounds is probably valid. Its goals are to pass each of the tests' bounds, and to catch more. */
export function addRoundedGoals(inputs: GoalsByInput, survivors: readonly Suspect[]): GoalsByInput {
  const catching = new Map(survivors.map((suspect, key) => [suspect, { key: `catch ${key}`, weight: suspect.weight }]));
  const listGoals = (input: Input): Goal[] => [
    { key: `breach ${nameBreach(input)}`, weight: BREACH_WEIGHT },
    ...[...input.catches].flatMap((suspect) => catching.get(suspect) ?? []),
  ];
  return new Map(
    Array.from(inputs, ([input, goals]) => [
      input,
      // The bounds that these name are the round ones, which the user is not shown.
      [...listGoals(input), ...goals.map(({ key, weight }) => ({ key: `rounded ${key}`, weight }))],
    ]),
  );
}

/**
 * Any other input is probably invalid, unless the solution has a special case for it that no input within the format
 * reaches. Only the shortest for each such case is offered, since it breaks the format least. A 0 needs the clearest sign.
 */
export function findSpecialCases(
  relaxed: readonly Input[],
  loose: readonly Input[],
  survivors: readonly Suspect[],
): GoalsByInput {
  const goals = new Map<Input, Goal[]>();
  const [first = [], second = []] = [relaxed, loose].map((some) =>
    some.toSorted((a, b) => a.bytes.length - b.bytes.length),
  );
  for (const suspect of survivors) {
    const { mutation, origin, weight } = suspect;
    const isGuard = mutation?.mistake === 'condition' && mutation.node.type !== 'call';
    if (!isGuard && mutation?.mistake !== 'special-case') continue;
    const input = [...first, ...(isGuard ? [] : second)].find(({ catches }) => catches.has(suspect));
    if (!input) continue;
    const description = `the special case of ${origin.name}:${listChanges(mutation)[0]?.line}`;
    const others = (goals.get(input) ?? []).filter(({ key }) => key !== description);
    goals.set(input, [...others, { key: description, description, weight }]);
  }
  return goals;
}
