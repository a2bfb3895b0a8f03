/** The condition of a `where(...)` in a format. */
import type { Predicate } from '../format/integers.js';
import type { Integer } from '../format/source.js';
import { ConditionParser, type ConditionTree, listComparisons } from './condition-parser.js';
import type { Expression, ExpressionParser, Values } from './expression.js';
import { NotationError, type Scanner } from './scanner.js';

type Test = (values: Values) => boolean;

function compile(tree: ConditionTree): Test {
  if (tree.kind === 'comparison') {
    const { left, right, isMet } = tree;
    return (values) => isMet(left(values) - right(values));
  }
  const tests = tree.parts.map(compile);
  if (tree.kind === 'and') return (values) => tests.every((test) => test(values));
  if (tree.kind === 'or') return (values) => tests.some((test) => test(values));
  return (values) => !tests.some((test) => test(values));
}

/** A division by 0 makes a condition false. */
function evaluateOr<Value>(fallback: Value, evaluate: () => Value): Value {
  try {
    return evaluate();
  } catch (error) {
    if (error instanceof NotationError) return fallback;
    throw error;
  }
}

export class Where {
  readonly text: string;
  readonly #test: Test;
  /** The left side minus the right side of each comparison. */
  readonly #differences: readonly Expression[];
  readonly #moduli: readonly Expression[];

  /** Parses from the opening bracket to the closing one. */
  constructor(scanner: Scanner, expressions: ExpressionParser) {
    scanner.expect('(', 'where(x!=0)');
    const { at } = scanner;
    expressions.moduli = [];
    const tree = new ConditionParser(scanner, expressions, 'where(x%2==0)').parse();
    this.#test = compile(tree);
    this.#differences = listComparisons(tree).map(
      ({ left, right }) =>
        (values) =>
          left(values) - right(values),
    );
    this.#moduli = expressions.moduli.splice(0);
    this.text = scanner.text.slice(at, scanner.at).trim();
    scanner.expect(')');
  }

  holds(values: Values): boolean {
    return evaluateOr(false, () => this.#test(values));
  }

  /** The conditions as one on a single value, which `assign` puts among `values`. */
  static toPredicate(
    conditions: readonly Where[],
    values: Values,
    assign: (value: Integer) => void,
  ): Predicate<Integer> | undefined {
    if (conditions.length === 0) return undefined;
    const holds = (value: Integer): boolean => (assign(value), conditions.every((where) => where.holds(values)));
    const suggest = (value: bigint): bigint[] =>
      conditions.flatMap((where) => evaluateOr([], () => where.#solve(value, values, assign)));
    return Object.assign(holds, { text: conditions.map(({ text }) => text).join(' && '), suggest });
  }

  /** One step of Newton's method for each comparison, which solves those that are linear in the value. */
  #solve(value: bigint, values: Values, assign: (value: Integer) => void): bigint[] {
    const roots = this.#differences.flatMap((difference) => {
      const differenceAt = (point: bigint): bigint => (assign(point), difference(values));
      const slope = differenceAt(value + 1n) - differenceAt(value);
      return slope === 0n ? [] : value - differenceAt(value) / slope;
    });
    const offsets = [0n, -1n, 1n, ...this.#moduli.flatMap((modulus) => [modulus(values), -modulus(values)])];
    return offsets.flatMap((offset) => roots.map((root) => root + offset));
  }
}
