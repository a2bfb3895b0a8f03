/** Integer expressions in the notation's bounds and lengths, such as `2*10^5` or `min(n,100)`. */
import type { Scanner } from './scanner.js';

/** The values read so far, by name. */
export type Values = Record<string, unknown>;

/** A whole number that may depend on earlier values. It is `constant` where it does not. */
export type Expression = ((values: Values) => bigint) & { readonly constant?: bigint };

type Operation = (a: bigint, b: bigint) => bigint;

const MAX_BITS = 4096;

const OPERATIONS: Readonly<Record<string, Operation>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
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

/** Parses sums, products, powers, `min` and `max`. `/` divides only inside brackets, since it also ends a line. */
export class ExpressionParser {
  constructor(
    private readonly scanner: Scanner,
    /** The names of the integer variables in scope. */
    private readonly variables: ReadonlySet<string>,
  ) {}

  parseSum(isBracketed = false): Expression {
    return this.#parseBinary(['+', '-'], () =>
      this.#parseBinary(isBracketed ? ['*', '/'] : ['*'], () => this.#parsePower()),
    );
  }

  parseAtom(): Expression {
    const { scanner } = this;
    const { token, at } = scanner;
    if (/^\d/.test(token)) return this.#parseNumber();
    if (scanner.accept('(')) return this.#parseUntil(')');
    if (!scanner.isName) scanner.failExpected('a number or a name');
    scanner.take();
    if ((token === 'min' || token === 'max') && scanner.accept('(')) {
      return this.#apply(token, at, this.#parseUntil(','), this.#parseUntil(')'));
    }
    if (!this.variables.has(token)) scanner.fail(`no single whole number before this is called "${token}"`, at);
    return (values) => BigInt(values[token] as number | bigint);
  }

  #parseUntil(end: string): Expression {
    const inner = this.scanner.nested(() => this.parseSum(true));
    this.scanner.expect(end);
    return inner;
  }

  #parseBinary(operators: readonly string[], operand: () => Expression): Expression {
    let left = operand();
    while (operators.includes(this.scanner.token)) {
      const { at } = this.scanner;
      left = this.#apply(this.scanner.take(), at, left, operand());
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
