/** Integer expressions in the notation's bounds and lengths, such as `2*10^5` or `min(n,100)`. */
import type { Scanner } from './scanner.js';

/** The place of the current item in the innermost list, from 1. */
export const POSITION = Symbol('position');

/** The values read so far, by name. */
export interface Values {
  [name: string]: unknown;
  [POSITION]?: number;
}

/** What a name stands for. In its own bounds and conditions, an array's name is `current`: it also means the item. */
export type Variable = 'integer' | 'array' | 'string' | 'current';

/** The count of an open list is not printed. */
export type ListKind = 'counted' | 'open';

/** A whole number that may depend on earlier values. It is `constant` where it does not. */
export type Expression = ((values: Values) => bigint) & { readonly constant?: bigint };

type Operation = (a: bigint, b: bigint) => bigint;

const MAX_BITS = 4096;
const FUNCTIONS = ['min', 'max', 'abs', 'len', 'sum'];

const OPERATIONS: Readonly<Record<string, Operation>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => ((a % b) + b) % b,
  '^': (a, b) => {
    if (b < 0n || b * BigInt(a.toString(2).length - 1) > MAX_BITS) throw new RangeError(`${a}^${b} is out of range`);
    return a ** b;
  },
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
};

function constant(value: bigint): Expression {
  return Object.assign(() => value, { constant: value });
}

/** An index outside the array gives 0, so that the first item can refer to the one before it. */
function readItem(array: unknown, position: bigint | number): bigint {
  return BigInt((array as readonly (number | bigint)[])[Number(position) - 1] ?? 0);
}

function sumItems(array: unknown): bigint {
  return (array as readonly (number | bigint)[]).reduce<bigint>((sum, item) => sum + BigInt(item), 0n);
}

function measureLength(value: unknown): bigint {
  return BigInt(typeof value === 'string' ? Array.from(value).length : (value as { length: number }).length);
}

/** Parses integer arithmetic. `/` divides only inside brackets, since it also ends a line. */
export class ExpressionParser {
  /** Whether an expression since this was last cleared differs from item to item. */
  dependsOnItem = false;
  /** The right side of each `%` since this was last cleared. */
  moduli: Expression[] = [];

  constructor(
    protected readonly scanner: Scanner,
    readonly variables: Map<string, Variable>,
    /** The kind of the innermost list around the expression. */
    public list: ListKind | undefined,
  ) {}

  parseSum(isBracketed = false): Expression {
    return this.#parseBinary(['+', '-'], () =>
      this.#parseBinary(isBracketed ? ['*', '%', '/'] : ['*', '%'], () => this.#parsePower()),
    );
  }

  parseAtom(): Expression {
    const { scanner } = this;
    const { token, at } = scanner;
    if (/^\d/.test(token)) return this.#parseNumber();
    if (scanner.accept('(')) return this.parseUntil(')');
    if (!scanner.isName) scanner.failExpected('a number or a name');
    scanner.take();
    if (FUNCTIONS.includes(token) && !this.#isVariableBeforeGroup(token) && scanner.accept('('))
      return this.#parseCall(token, at);
    return this.parseVariable(token, at);
  }

  /** In `x:1..len ("a" | "b")`, `len` is a value and not the function. */
  #isVariableBeforeGroup(name: string): boolean {
    return this.variables.has(name) && /\s/.test(this.scanner.text.charAt(this.scanner.at - 1));
  }

  #parseCall(name: string, at: number): Expression {
    if (name === 'min' || name === 'max') return this.#apply(name, at, this.parseUntil(','), this.parseUntil(')'));
    if (name === 'abs') {
      const inner = this.parseUntil(')');
      return this.#apply('max', at, inner, this.#apply('-', at, constant(0n), inner));
    }
    return this.parseListCall(name);
  }

  /** Parses the argument of `len` or `sum`, and the closing bracket. */
  protected parseListCall(name: string): Expression {
    const { scanner } = this;
    const allowed = name === 'len' ? ['array', 'string'] : ['array'];
    if (!allowed.includes(this.variables.get(scanner.token) ?? ''))
      scanner.failExpected(`the name of an earlier ${allowed.join(' or ')}`);
    const argument = scanner.take();
    scanner.expect(')');
    return (values) => (name === 'len' ? measureLength : sumItems)(values[argument]);
  }

  protected parseVariable(name: string, at: number): Expression {
    const { scanner } = this;
    const variable = this.variables.get(name);
    if (variable === 'integer') return (values) => BigInt(values[name] as number | bigint);
    if ((variable === 'array' || variable === 'current') && scanner.accept('[')) {
      this.dependsOnItem ||= variable === 'current';
      const position = this.parseUntil(']');
      return (values) => readItem(values[name], position(values));
    }
    if (variable !== 'current' && (name !== 'i' || !this.list))
      scanner.fail(`no single whole number before this is called "${name}"`, at);
    this.dependsOnItem = true;
    if (variable === 'current') return (values) => readItem(values[name], values[POSITION] ?? 0);
    return (values) => BigInt(values[POSITION] ?? 0);
  }

  protected parseUntil(end: string): Expression {
    const inner = this.scanner.nested(() => this.parseSum(true));
    this.scanner.expect(end);
    return inner;
  }

  #parseBinary(operators: readonly string[], operand: () => Expression): Expression {
    let left = operand();
    while (operators.includes(this.scanner.token)) {
      const { at } = this.scanner;
      const operator = this.scanner.take();
      const right = operand();
      if (operator === '%') this.moduli.push(right);
      left = this.#apply(operator, at, left, right);
    }
    return left;
  }

  #parsePower(): Expression {
    const { scanner } = this;
    const { at } = scanner;
    const next = (): Expression => scanner.nested(() => this.#parsePower());
    if (scanner.accept('-')) return this.#apply('-', at, constant(0n), next());
    const base = this.parseAtom();
    return scanner.accept('^') ? this.#apply('^', at, base, next()) : base;
  }

  #parseNumber(): Expression {
    const { scanner } = this;
    const [, whole = '', fraction = '', exponent = '0'] = /^(\d+)(?:\.(\d+))?(?:e(\d+))?/i.exec(scanner.token) ?? [];
    if (Number(exponent) < fraction.length) scanner.failExpected('a whole number');
    const { at } = scanner;
    scanner.take();
    const scale = this.#apply('^', at, constant(10n), constant(BigInt(exponent) - BigInt(fraction.length)));
    return this.#apply('*', at, constant(BigInt(whole + fraction)), scale);
  }

  #apply(operator: string, at: number, a: Expression, b: Expression): Expression {
    const operation = OPERATIONS[operator] as Operation;
    const evaluate = (values: Values): bigint => {
      try {
        return operation(a(values), b(values));
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        return this.scanner.fail(error.message, at);
      }
    };
    return a.constant === undefined || b.constant === undefined ? evaluate : constant(evaluate({}));
  }
}
