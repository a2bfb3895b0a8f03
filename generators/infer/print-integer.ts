/** Writes the bounds and the constraints of an integer in the notation. */
import { isRelaxed, type Latitude, roundBound } from './extrapolate.js';
import { printTerm } from './structure/terms.js';
import type { IntegerFacts } from './survey/integer-facts.js';
import type { Bound, Relation } from './survey/relations.js';

/** A constant bound is left out if the values came this close to what their other bounds allow. */
const NEARLY = 0.9;
/** A value that never occurred is taken to be forbidden if its neighbours occurred this often. */
const MIN_NEAR_MISSES = 7;
const MIN_DIVISIONS = 3;
const MIN_VALUES_PER_CHOICE = 8;
const MAX_CHOICES = 5;
const MAX_PRINTED_DIGITS = 24;

export interface Naming {
  readonly nameOf: (id: number) => string;
  /** Whether the value with this id is an integer that bounds can refer to. */
  readonly isUsable: (id: number) => boolean;
  readonly isCount: (id: number) => boolean;
  readonly latitude: Latitude;
}

function printNumber(value: bigint | number): string {
  const text = BigInt(value).toString();
  const [, digits, zeros = ''] = /^(-?[1-9])(0{4,})$/.exec(text) ?? [];
  return digits === undefined ? text : `${digits}e${zeros.length}`;
}

/** A very long bound is rounded outwards. */
function printLimit(value: bigint, side: 1 | -1): string {
  const digits = (value < 0n ? -value : value).toString().length;
  if (digits <= MAX_PRINTED_DIGITS || /^-?10*$/.test(value.toString())) return printNumber(value);
  const isOutwards = value > 0n === side > 0;
  return `${value < 0n ? '-' : ''}1e${isOutwards ? digits : digits - 1}`;
}

function joinBounds(operation: 'min' | 'max', texts: readonly string[]): string {
  return texts.reduceRight((rest, text) => `${operation}(${text},${rest})`);
}

export class IntegerPrinter {
  constructor(
    private readonly facts: IntegerFacts,
    private readonly naming: Naming,
    /** It is a count or a length. */
    private readonly isSize: boolean,
  ) {
    for (const set of [facts.innerRelations, facts.outerRelations, facts.sumRelations])
      set.relations = set.relations.filter(({ term }) => term.ids.every(naming.isUsable));
  }

  /** `minVariety` treats a value that never changed as if it had. */
  findEquation(minVariety = 0): string | undefined {
    const { innerRelations, outerRelations, variety } = this.facts;
    const size = Math.max(variety.size, minVariety);
    const equation = outerRelations.findEquation(size) ?? innerRelations.findEquation(size);
    if (equation && variety.size < 2 && (equation.offset !== 0 || this.#print(equation).startsWith('len')))
      return undefined;
    return equation && this.#print(equation);
  }

  /** `listCount` is the length of the list that the value is in. */
  printRange(listCount?: string): string {
    const equation = this.findEquation();
    if (equation !== undefined) return `${equation}..${equation}`;
    return `${this.#printSide(-1)}..${this.#printSide(1, listCount)}`;
  }

  /** The conditions on one value, which is written as `name`. */
  listConditions(name: string): string[] {
    if (isRelaxed(this.naming.latitude) || this.findEquation() !== undefined) return [];
    const conditions = [...this.#describeValues(name), ...this.#describeRelations(name)];
    return conditions.length > 0 ? [`where(${conditions.join('&&')})`] : [];
  }

  /** The constraints on each of its lists. `isComplete` if every item of the list has this value. */
  listOrders(isComplete: boolean, isCounted: boolean): string[] {
    const { isDistinct, isAscending, isDescending, changes, longLists, variety } = this.facts;
    if (!isComplete || longLists === 0 || variety.size < 2 || this.findEquation() !== undefined) return [];
    const order = changes < 2 ? [] : isAscending ? ['sorted'] : isDescending ? ['descending'] : [];
    const sum = isCounted ? this.#findSum() : undefined;
    return [...(isDistinct ? ['distinct'] : []), ...order, ...(sum === undefined ? [] : [`sum=${sum}`])];
  }

  /** `maxItems` is the most values that it could have in one input. */
  listTotals(maxItems: number, isOutermostList: boolean): string[] {
    const { maxTotal, max, min, sumRelations, longLists } = this.facts;
    if (this.#findSum() !== undefined || min < 0 || maxItems < 2) return [];
    const [bound] = isOutermostList && longLists > 0 && max > 1 ? sumRelations.chooseBounds(1, maxTotal + 1) : [];
    if (bound?.isReached && bound.offset === 0 && !isRelaxed(this.naming.latitude))
      return [`sum<=${this.#print(bound)}`];
    return this.isSize && maxTotal < maxItems * max ? [`sum<=${printNumber(maxTotal)}`] : [];
  }

  #findSum(): string | undefined {
    const { sumRelations, sums, longLists, min, max } = this.facts;
    const [sum = NaN] = sums;
    if (Math.max(-min, max) > 2 ** 31 || longLists === 0) return undefined;
    if (sums.size === 1 && longLists >= 4) return printNumber(sum);
    const equation = sumRelations.findEquation(sums.size - 1);
    return equation && this.#print(equation);
  }

  #print({ term, offset }: Bound): string {
    return printTerm(term, offset, this.naming.nameOf);
  }

  #printSide(side: 1 | -1, listCount?: string): string {
    const { facts, naming } = this;
    const limit = side > 0 ? facts.max : facts.min;
    const outer = facts.outerRelations.chooseBounds(side, limit);
    const all = [...outer, ...facts.innerRelations.chooseBounds(side, limit, outer)];
    const bounds = all.filter(({ isReached, term, offset, hits }) => {
      // Lists of growing values pass their own places by chance, and distinct sorted ones always do.
      if (term.ids.includes(facts.position ?? -1))
        return side > 0 ? hits > 0 : hits >= 3 && offset >= 0 && !facts.isDistinct;
      return !isRelaxed(naming.latitude) || (isReached && term.cost === 0);
    });
    const isImplied = bounds.some(({ extreme, isReached }) => {
      if (side * extreme <= side * limit) return true;
      return side > 0 && isReached && limit >= NEARLY * extreme;
    });
    const constant = printLimit(this.#chooseLimit(side), side);
    const printed = bounds.map((bound) => this.#print(bound));
    // A value that stays within its position stays within the length of its list.
    const isWithinPosition = printed.includes('i') || printed.includes('i-1');
    const texts = [
      ...printed.filter((text) => !isWithinPosition || text !== listCount),
      ...(isImplied ? [] : [constant]),
    ];
    return side > 0 ? joinBounds('min', [...texts, ...this.#listAreaBounds()]) : joinBounds('max', texts);
  }

  #chooseLimit(side: 1 | -1): bigint {
    const { facts, naming } = this;
    const sign = BigInt(side);
    const outwards = sign * (side > 0 ? facts.exactMax : facts.exactMin);
    if (outwards >= 0n) return sign * (naming.latitude === 'rounded' ? roundBound(outwards, facts) : outwards);
    if (naming.latitude === 'loose') return 0n;
    return sign * (naming.latitude === 'relaxed' && facts.variety.size > Number(!this.isSize) ? -1n : outwards);
  }

  /** Two sizes that were never both large bound each other, as the sides of a grid do. */
  #listAreaBounds(): string[] {
    const { innerRelations, max } = this.facts;
    const isArea = ({ term, minTerm, maxTerm, maxProduct }: Relation): boolean =>
      term.cost === 0 && this.naming.isCount(term.ids[0] ?? -1) && minTerm > 0 && 2 * maxProduct <= maxTerm * max;
    // In a loose format, the other size may be 0.
    const relations = this.isSize && this.naming.latitude !== 'loose' ? innerRelations.relations.filter(isArea) : [];
    return relations
      .filter(({ maxProduct }) => maxProduct >= 1e4 && maxProduct <= Number.MAX_SAFE_INTEGER)
      .map(({ term, maxProduct }) => `(${printNumber(maxProduct)}/${printTerm(term, 0, this.naming.nameOf)})`);
  }

  #describeValues(name: string): string[] {
    const { variety, count, min, max, step, remainder, zeros, ones } = this.facts;
    const isFew = variety.size <= MAX_CHOICES && count >= MIN_VALUES_PER_CHOICE * variety.size && !this.isSize;
    if (isFew && max - min + 1 > variety.size && Math.max(-min, max) <= Number.MAX_SAFE_INTEGER) {
      const choices = [...variety].sort((a, b) => a - b).map((value) => `${name}==${printNumber(value)}`);
      return [`(${choices.join('||')})`];
    }
    const isMultiple = step > 2 && remainder % step === 0 && variety.size >= 5;
    const modulus = isMultiple ? step : step % 2 === 0 && variety.size >= 3 ? 2 : 1;
    return [
      ...(modulus > 1 ? [`${name}%${printNumber(modulus)}==${Math.abs(remainder % modulus)}`] : []),
      ...(min < 0 && max > 0 && zeros === 0 && ones >= MIN_NEAR_MISSES ? [`${name}!=0`] : []),
    ];
  }

  #describeRelations(name: string): string[] {
    const { innerRelations, outerRelations, min, max } = this.facts;
    return [...outerRelations.relations, ...innerRelations.relations].flatMap((relation) => {
      const { term, low, high, wasEqual, nearMisses, multiples, divisors, minTerm, maxTerm } = relation;
      if (term.cost > 0 || minTerm === maxTerm || min === max) return [];
      const other = printTerm(term, 0, this.naming.nameOf);
      if (multiples >= MIN_DIVISIONS) return `${name}%${other}==0`;
      if (divisors >= MIN_DIVISIONS) return `${other}%${name}==0`;
      const isComparable = max <= 2 * maxTerm + 2 && maxTerm <= 2 * max + 2;
      return isComparable && !wasEqual && low < 0 && high > 0 && nearMisses >= MIN_NEAR_MISSES
        ? `${name}!=${other}`
        : [];
    });
  }
}
