/** Decides whether an input meets conditions on the whole input, and how near it comes to their bounds. */
import { type Format, format } from '../format/format.js';
import type { Comparison } from './condition-parser.js';
import { POSITION } from './expression.js';
import {
  type Conjunct,
  findDifference,
  listRecordedNames,
  parseInputCondition,
  type Place,
  spellName,
  tryEvaluate,
} from './input-condition.js';
import { ValueRecorder } from './value-recorder.js';
import { findList, findValue, listLists, type ValueList } from './value-tree.js';

/** How near an input comes to an inequality that it meets. */
export interface Approach {
  /** Such as "n <= 1000". */
  readonly bound: string;
  /** 0 if the bound is reached. */
  readonly gap: number;
  /** The value that is nearest, if the other side is a constant. */
  readonly nearest?: string | undefined;
}

export interface Match {
  readonly isMet: boolean;
  /** Empty unless it is met. */
  readonly approaches: readonly Approach[];
  /** Why the condition has no clear meaning on this input. */
  readonly fault?: string;
}

export interface InputMatches {
  /** One for each condition. */
  readonly matches: readonly Match[];
  /** The names that the input has, as a condition spells them. */
  readonly names: readonly string[];
}

/** The least distance between the two sides that each inequality allows. */
const MARGINS: Readonly<Record<string, bigint>> = { '<=': 0n, '>=': 0n, '<': 1n, '>': 1n };

function* listPlaces(conjunct: Conjunct, lists: readonly ValueList[]): Generator<Place> {
  for (const list of lists) {
    if (conjunct.lists.some((name) => list.columns.has(name))) yield conjunct.createPlace({ list, index: -1 });
    const columns = [...conjunct.values, ...conjunct.indexed].map((name) => list.columns.get(name)).filter(Boolean);
    for (let index = 0; columns.length > 0 && index < list.length; index++)
      if (columns.some((column) => column?.[index] !== undefined)) yield conjunct.createPlace({ list, index });
  }
}

/** Whether some item has two lists that each hold a name which the other lacks. */
function hasRivalLists({ values }: Conjunct, lists: readonly ValueList[]): boolean {
  const lacksSomeOf = (a: ValueList, b: ValueList): boolean =>
    values.some((name) => b.names.has(name) && !a.names.has(name));
  const areRivals = (siblings: readonly ValueList[] = []): boolean => {
    const kinds = [...new Map(siblings.map((list) => [[...list.names].join(), list])).values()];
    return kinds.some((a) => kinds.some((b) => lacksSomeOf(a, b) && lacksSomeOf(b, a)));
  };
  return values.length > 1 && lists.some(({ children }) => children.some(areRivals));
}

/** Names that are never known together would let every input pass. */
function findFault(conjunct: Conjunct, lists: readonly ValueList[]): string | undefined {
  const { values, text } = conjunct;
  const names = [...new Set([...values, ...conjunct.lists])];
  const hasValues = (name: string): boolean => lists.some(({ columns }) => columns.get(name)?.length);
  const isComplete = (place: Place): boolean =>
    values.every((name) => findValue(place.item, name) !== undefined) &&
    conjunct.lists.every((name) => findList(place.item, name)) &&
    (!conjunct.hasPosition || place[POSITION] !== undefined);
  if (!hasRivalLists(conjunct, lists)) {
    if (!names.every(hasValues)) return undefined;
    for (const place of listPlaces(conjunct, lists)) if (isComplete(place)) return undefined;
  }
  if (names.length === 1) return `"${text}" has an i, but ${spellName(names.join())} is in no list`;
  const [first, second] = names.map(spellName);
  return `in "${text}", ${names.map(spellName).join(' and ')} are not read together. To pair the items of two lists, write ${first}[i] and ${second}[i]`;
}

function findApproach({ text }: Conjunct, comparison: Comparison, places: Iterable<Place>): Approach[] {
  const { operator, left, right } = comparison;
  const margin = MARGINS[operator];
  if (margin === undefined) return [];
  let best: { gap: bigint; place: Place } | undefined;
  for (const place of places) {
    const difference = findDifference(comparison, place);
    if (difference === undefined) continue;
    const gap = (difference < 0n ? -difference : difference) - margin;
    if (!best || gap < best.gap) best = { gap, place };
    if (gap === 0n) break;
  }
  if (!best) return [];
  const varying = right.constant !== undefined ? left : left.constant !== undefined ? right : undefined;
  return [{ bound: text, gap: Number(best.gap), nearest: varying && tryEvaluate(varying, best.place)?.toString() }];
}

/** The first part that the recorded values break. */
export function findBrokenPart(conjuncts: readonly Conjunct[], lists: readonly ValueList[]): Conjunct | undefined {
  return conjuncts.find((conjunct) => {
    for (const place of listPlaces(conjunct, lists)) if (conjunct.isBroken(place)) return true;
    return false;
  });
}

function findAmbiguousPosition({ hasPosition, text }: Conjunct, seen: ReadonlySet<string>): string | undefined {
  if (!hasPosition || !seen.has('i')) return undefined;
  return `in "${text}", i is an item's position, but the format also has a value called i. Rename that value`;
}

function match(conjuncts: readonly Conjunct[], lists: readonly ValueList[], seen: ReadonlySet<string>): Match {
  const fault = conjuncts
    .map((conjunct) => findAmbiguousPosition(conjunct, seen) ?? findFault(conjunct, lists))
    .find(Boolean);
  if (fault !== undefined) return { isMet: false, approaches: [], fault };
  if (findBrokenPart(conjuncts, lists)) return { isMet: false, approaches: [] };
  const approaches = conjuncts.flatMap((conjunct) =>
    conjunct.tree.kind === 'comparison' ? findApproach(conjunct, conjunct.tree, listPlaces(conjunct, lists)) : [],
  );
  return { isMet: true, approaches };
}

/** Parses the input once for all the conditions. Throws a `FormatError` if it does not have the format. */
export function matchInput({ definition }: Format<unknown>, conditions: readonly string[], text: string): InputMatches {
  const parsed = conditions.map(parseInputCondition);
  const { root, seen } = format((fields) => {
    const recorder = new ValueRecorder(fields, listRecordedNames(parsed.flat()));
    recorder.read(definition);
    return recorder;
  }).parse(text);
  const lists = listLists(root);
  return { matches: parsed.map((conjuncts) => match(conjuncts, lists, seen)), names: Array.from(seen, spellName) };
}
