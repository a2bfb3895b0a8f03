/** Describes an input by its special values, so that those which no test has can be found. */
import { type Format, observeValues } from '../format/format.js';
import { FormatError, type Integer, isKindName } from '../format/source.js';

export interface Traits {
  /** Such as `n at its lower bound`. */
  readonly bounds: readonly string[];
  /** Such as `n = k` and `every a equal`. */
  readonly others: readonly string[];
}

interface Summary {
  readonly first: Integer;
  /** It is in no list. */
  readonly isSingle: boolean;
  last: Integer;
  count: number;
  atMin: number;
  atMax: number;
  rises: boolean;
  falls: boolean;
  hasZero: boolean;
  hasNegative: boolean;
  nearMin: boolean;
}

const MAX_COMPARED_NAMES = 6;

function describe(name: string, summary: Summary): Traits {
  const { count, atMin, atMax, rises, falls, hasZero, hasNegative, nearMin } = summary;
  if (isKindName(name))
    return {
      bounds: [],
      others: count > 1 && !rises && !falls ? [`only alternative ${Number(summary.first) + 1}`] : [],
    };
  const pick = (traits: Record<string, boolean>): string[] => Object.keys(traits).filter((trait) => traits[trait]);
  return {
    bounds: pick({ [`${name} at its lower bound`]: atMin > 0, [`${name} at its upper bound`]: atMax > 0 }),
    others: pick({
      [`every ${name} at its lower bound`]: count > 1 && atMin === count,
      [`every ${name} at its upper bound`]: count > 1 && atMax === count,
      [`every ${name} equal`]: count > 1 && !rises && !falls,
      [`${name} ascending`]: count > 2 && rises && !falls,
      [`${name} descending`]: count > 2 && falls && !rises,
      [`${name} = 0`]: hasZero,
      [`${name} < 0`]: hasNegative,
      [`${name} just above its lower bound`]: summary.isSingle && nearMin,
    }),
  };
}

/** None if the input does not have the format. */
export function listTraits(format: Format<unknown>, text: string): Traits {
  const summaries = new Map<string, Summary>();
  try {
    observeValues(format, text, ({ name, min, max, value }, depth) => {
      if (min >= max) return;
      let summary = summaries.get(name);
      if (!summary) {
        const flags = { rises: false, falls: false, hasZero: false, hasNegative: false, nearMin: false };
        summaries.set(
          name,
          (summary = { first: value, isSingle: depth === 0, last: value, count: 0, atMin: 0, atMax: 0, ...flags }),
        );
      }
      summary.count++;
      summary.atMin += Number(value <= min);
      summary.atMax += Number(value >= max);
      summary.rises ||= value > summary.last;
      summary.falls ||= value < summary.last;
      summary.hasZero ||= Number(value) === 0 && min < 0;
      summary.hasNegative ||= value < 0;
      summary.nearMin ||= Number(value) - Number(min) === 1;
      summary.last = value;
    });
  } catch (error) {
    if (error instanceof FormatError) return { bounds: [], others: [] };
    throw error;
  }
  const single = [...summaries]
    .filter(([name, { isSingle }]) => isSingle && !isKindName(name))
    .slice(0, MAX_COMPARED_NAMES);
  const relations = single.flatMap(([name, { first: a }], index) =>
    single.slice(index + 1).map(([other, { first: b }]) => `${name} ${a < b ? '<' : a > b ? '>' : '='} ${other}`),
  );
  const described = Array.from(summaries, ([name, summary]) => describe(name, summary));
  return {
    bounds: described.flatMap(({ bounds }) => bounds),
    others: [...described.flatMap(({ others }) => others), ...relations],
  };
}
