import type { Scanner } from './scanner.js';

/** The values read so far, by name. */
export type Values = Record<string, unknown>;

/** A whole number that may depend on earlier values. It is `constant` where it does not. */
export type Expression = ((values: Values) => bigint) & { readonly constant?: bigint };

type Operation = (a: bigint, b: bigint) => bigint;

const MOST_BITS = 4096;

const OPERATIONS: Readonly<Record<string, Operation>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': (a, b) => {
    if (b < 0n || b * BigInt(a.toString(2).length - 1) > MOST_BITS) throw new RangeError(`${a}^${b} is out of range`);
    return a ** b;
  },
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
};

function constant(value: bigint): Expression {
  return Object.assign(() => value, { constant: value });
}

/** Parses sums, products, powers, `min` and `max`. `/` divides only inside brackets, since it also ends a line. */
export class Expressions {
  constructor(
    private readonly scanner: Scanner,
    /** The single whole numbers that may be used here. */
    private readonly known: ReadonlySet<string>,
  ) {}

  sum(isBracketed = false): Expression {
    return this.#chain(['+', '-'], () => this.#chain(isBracketed ? ['*', '/'] : ['*'], () => this.#power()));
  }

  atom(): Expression {
    const { scanner } = this;
    const { token, at } = scanner;
    if (/^\d/.test(token)) return this.#number();
    if (scanner.skip('(')) return this.#until(')');
    if (!scanner.isName) scanner.expected('a number or a name');
    scanner.take();
    if ((token === 'min' || token === 'max') && scanner.skip('(')) {
      return this.#apply(token, at, this.#until(','), this.#until(')'));
    }
    if (!this.known.has(token)) scanner.fail(`no single whole number before this is called "${token}"`, at);
    return (values) => BigInt(values[token] as number | bigint);
  }

  #until(end: string): Expression {
    const inner = this.scanner.nested(() => this.sum(true));
    this.scanner.need(end);
    return inner;
  }

  #chain(signs: readonly string[], operand: () => Expression): Expression {
    let left = operand();
    while (signs.includes(this.scanner.token)) {
      const { at } = this.scanner;
      left = this.#apply(this.scanner.take(), at, left, operand());
    }
    return left;
  }

  #power(): Expression {
    const { scanner } = this;
    const { at } = scanner;
    const next = (): Expression => scanner.nested(() => this.#power());
    if (scanner.skip('-')) return this.#apply('-', at, constant(0n), next());
    const base = this.atom();
    return scanner.skip('^') ? this.#apply('^', at, base, next()) : base;
  }

  #number(): Expression {
    const { scanner } = this;
    const [, whole = '', fraction = '', exponent = '0'] = /^(\d+)(?:\.(\d+))?(?:e(\d+))?/i.exec(scanner.token) ?? [];
    if (Number(exponent) < fraction.length) scanner.expected('a whole number');
    const { at } = scanner;
    scanner.take();
    const scale = this.#apply('^', at, constant(10n), constant(BigInt(exponent) - BigInt(fraction.length)));
    return this.#apply('*', at, constant(BigInt(whole + fraction)), scale);
  }

  #apply(sign: string, at: number, a: Expression, b: Expression): Expression {
    const operation = OPERATIONS[sign] as Operation;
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
