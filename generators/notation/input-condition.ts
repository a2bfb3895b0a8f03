/**
 * A condition on a whole input, such as a subtask's `n <= 1000`. It names the values of any format.
 *
 * Each part between its outermost `&&`s must hold in every item that has one of its names, where the other names mean the
 * values of that item or of those around it. A comparison whose values are not there is unknown, and a part that is
 * unknown holds (Kleene's logic). So an empty list restricts nothing.
 */
import { lengthName } from '../format/source.js';
import { type Comparison, ConditionParser, type ConditionTree, listComparisons } from './condition-parser.js';
import { type Expression, ExpressionParser, POSITION, type Values } from './expression.js';
import { NotationError, Scanner } from './scanner.js';
import { findList, findValue, getOwnValue, type Item, type ValueList } from './value-tree.js';

/** Created once, since a stack trace costs more than an evaluation. */
const UNKNOWN = new Error('the value is not known here');

/** Where a condition is evaluated. */
export interface Place extends Values {
  readonly item: Item;
  /** Given while an input is drawn. Returns the least sum that a list which is still open can come to. */
  readonly projectSum?: ((list: ValueList, name: string) => bigint | undefined) | undefined;
}

/** One use of a name: as each of its values, as a list, or as a list at a place that depends on `i`. */
interface Reference {
  readonly kind: 'value' | 'list' | 'indexed' | 'position';
  readonly name: string;
  readonly at: number;
}

function requireKnown<Value>(value: Value | undefined): Value {
  if (value === undefined) throw UNKNOWN;
  return value;
}

function toExpression(evaluate: (place: Place) => bigint | undefined): Expression {
  return (values) => requireKnown(evaluate(values as Place));
}

/** Takes any name, since a format that is a function does not declare its names. */
class OpenExpressionParser extends ExpressionParser {
  readonly references: Reference[] = [];

  protected override parseVariable(name: string, at: number): Expression {
    const { scanner, references } = this;
    if (scanner.token === '(')
      scanner.fail(`no function is called "${name}"; there are min, max, abs, len and sum`, at);
    if (name === 'i') {
      references.push({ kind: 'position', name, at });
      return toExpression((place) => (place[POSITION] === undefined ? undefined : BigInt(place[POSITION])));
    }
    if (!scanner.accept('[')) return this.#readValue(name, at);
    const first = references.length;
    const position = this.parseUntil(']');
    if (position.constant !== undefined && position.constant < 1n) scanner.fail('the first item of a list is 1', at);
    const isIndexed = references.slice(first).some(({ kind }) => kind === 'position');
    references.push({ kind: isIndexed ? 'indexed' : 'list', name, at });
    return toExpression((place) => findList(place.item, name)?.columns.get(name)?.[Number(position(place)) - 1]);
  }

  protected override parseListCall(call: string): Expression {
    const { at } = this.scanner;
    if (call === 'len') return this.#readValue(lengthName(this.#parseArgument()), at);
    const name = this.#parseArgument(true);
    this.references.push({ kind: 'list', name, at });
    return toExpression(({ item, projectSum }) => {
      const list = findList(item, name);
      return list?.isOpen ? projectSum?.(list, name) : list?.sumFirst(name, list.length);
    });
  }

  /** Only the first argument of `min` or `max` ends with a comma. */
  protected override parseUntil(end: string): Expression {
    if (end !== ',') return super.parseUntil(end);
    const { scanner } = this;
    const first = scanner.nested(() => this.parseSum(true));
    if (scanner.token === ')')
      scanner.fail('min and max take two numbers. To bound every item of a list, write a <= 100', scanner.at);
    scanner.expect(end);
    return first;
  }

  #parseArgument(mayBeLength = false): string {
    const { scanner } = this;
    if (!scanner.isName) scanner.failExpected('a name');
    let name = scanner.take();
    if (mayBeLength && name === 'len' && scanner.accept('(')) name = lengthName(this.#parseArgument());
    scanner.expect(')');
    return name;
  }

  #readValue(name: string, at: number): Expression {
    this.references.push({ kind: 'value', name, at });
    return toExpression(({ item }) => findValue(item, name));
  }
}

/** Undefined if a value is not known at this place. */
export function tryEvaluate(expression: Expression, place: Place): bigint | undefined {
  try {
    return expression(place);
  } catch (error) {
    if (error === UNKNOWN) return undefined;
    throw error;
  }
}

/** The left side minus the right. */
export function findDifference({ left, right }: Comparison, place: Place): bigint | undefined {
  const minuend = tryEvaluate(left, place);
  const subtrahend = minuend === undefined ? undefined : tryEvaluate(right, place);
  return minuend === undefined || subtrahend === undefined ? undefined : minuend - subtrahend;
}

function evaluate(tree: ConditionTree, place: Place): boolean | undefined {
  if (tree.kind === 'comparison') {
    const difference = findDifference(tree, place);
    return difference === undefined ? undefined : tree.isMet(difference);
  }
  if (tree.kind === 'not') {
    const inner = evaluate(tree.parts[0], place);
    return inner === undefined ? undefined : !inner;
  }
  const decisive = tree.kind === 'or';
  let result: boolean | undefined = !decisive;
  for (const part of tree.parts) {
    const value = evaluate(part, place);
    if (value === decisive) return decisive;
    if (value === undefined) result = undefined;
  }
  return result;
}

/** One of the parts of a condition that must all hold. */
export class Conjunct {
  readonly comparisons: readonly Comparison[];
  /** The names that stand for each of their values. */
  readonly values: readonly string[];
  /** The names that stand for lists, and those of them that are indexed by `i`. */
  readonly lists: readonly string[];
  readonly indexed: readonly string[];
  readonly hasPosition: boolean;
  /** From its first comparison to its last. */
  readonly text: string;

  constructor(
    readonly tree: ConditionTree,
    all: readonly Reference[],
    scanner: Scanner,
  ) {
    this.comparisons = listComparisons(tree);
    const from = this.comparisons[0]?.from ?? 0;
    const to = this.comparisons.at(-1)?.to ?? 0;
    const references = all.filter(({ at }) => at >= from && at < to);
    const listNames = (...kinds: Reference['kind'][]): string[] => [
      ...new Set(references.flatMap(({ kind, name }) => (kinds.includes(kind) ? name : []))),
    ];
    this.values = listNames('value');
    this.lists = listNames('list', 'indexed');
    this.indexed = listNames('indexed');
    this.hasPosition = listNames('position').length > 0;
    this.text = scanner.text.slice(from, to).trim();
    const advice = this.hasPosition ? "; i is always an item's position" : '';
    if (this.values.length + this.lists.length === 0) scanner.fail(`this names no value of the input${advice}`, from);
  }

  /** `i` is known only in the items that the part is about, and not in a test case around them. */
  createPlace(item: Item, projectSum?: Place['projectSum']): Place {
    const { hasPosition, values, indexed } = this;
    const isCounted =
      hasPosition &&
      item.index >= 0 &&
      item.list.owner !== undefined &&
      values.every((name) => findValue(item, name) !== undefined) &&
      (indexed.length === 0 || indexed.some((name) => getOwnValue(item, name) !== undefined));
    return isCounted ? { item, projectSum, [POSITION]: item.index + 1 } : { item, projectSum };
  }

  /** As elsewhere in the notation, a division by 0 makes it false. */
  isBroken(place: Place): boolean {
    try {
      return evaluate(this.tree, place) === false;
    } catch (error) {
      if (error instanceof NotationError) return true;
      throw error;
    }
  }
}

function splitConjuncts(tree: ConditionTree): ConditionTree[] {
  return tree.kind === 'and' ? tree.parts.flatMap(splitConjuncts) : [tree];
}

/** Throws a `NotationError`. */
export function parseInputCondition(text: string): Conjunct[] {
  const scanner = new Scanner(text.trim().replaceAll(/\s*\n\s*/g, ' '));
  const expressions = new OpenExpressionParser(scanner, new Map(), undefined);
  const tree = new ConditionParser(scanner, expressions, 'n <= 1000').parse();
  if (scanner.token !== '') scanner.failExpected('"&&", "||" or the end');
  return splitConjuncts(tree).map((part) => new Conjunct(part, expressions.references, scanner));
}

/** The names under which an input's values must be recorded for these parts. */
export function listRecordedNames(conjuncts: readonly Conjunct[]): Set<string> {
  const names = conjuncts.flatMap(({ values, lists }) => [...values, ...lists]);
  // The length of a list is known only if its values are recorded.
  return new Set([...names, ...names.map((name) => name.replace(lengthName(''), ''))]);
}

/** The names that a condition uses, as it spells them. */
export function listConditionNames(text: string): string[] {
  return parseInputCondition(text).flatMap(({ values, lists }) => [...values, ...lists].map(spellName));
}

/** A recorded name as a condition spells it. */
export function spellName(name: string): string {
  const prefix = lengthName('');
  return name.startsWith(prefix) ? `len(${name.slice(prefix.length)})` : name;
}
