import type { Fields } from '../format/fields.js';
import { format, type Format } from '../format/format.js';
import type { GraphOptions } from '../format/random-graphs.js';
import { type Expression, Expressions, type Values } from './expression.js';
import { Scanner } from './scanner.js';
import { type Part, valuePart } from './value.js';

const GRAPHS: ReadonlyMap<string, GraphOptions> = new Map([
  ['tree', { connected: true }],
  ['graph', {}],
  ['connected', { connected: true }],
  ['dag', { acyclic: true }],
]);

function inner(values: Values): Values {
  return Object.create(values) as Values;
}

/** The lines at one depth of brackets. */
class Lines {
  readonly #known: Set<string>;
  readonly #expressions: Expressions;

  constructor(
    private readonly scanner: Scanner,
    outer: ReadonlySet<string>,
  ) {
    this.#known = new Set(outer);
    this.#expressions = new Expressions(scanner, this.#known);
  }

  parse(): Part['read'] {
    const { scanner } = this;
    const lines: Part[][] = [];
    do {
      const parts = this.#line();
      if (parts.length > 0) lines.push(parts);
    } while (scanner.skip('/') || scanner.skip('\n'));
    if (lines.length === 0) scanner.expected('a value, as in n:1..100');
    return (fields, values) => {
      for (const parts of lines) {
        for (const { read } of parts) read(fields, values);
        if (!parts[0]?.isBlock) fields.eol();
      }
    };
  }

  #line(): Part[] {
    const { scanner } = this;
    const parts: Part[] = [];
    while (!['', '/', '\n', ')'].includes(scanner.token)) {
      const { at } = scanner;
      parts.push(this.#part());
      if (parts.length > 1 && parts.some(({ isBlock }) => isBlock))
        scanner.fail('expected "/" here: repeats, grids, trees and graphs have lines of their own', at);
    }
    return parts;
  }

  #part(): Part {
    const { scanner } = this;
    if (scanner.isName && scanner.peek() === '(') return this.#shape();
    if (scanner.isName && !['*', '+', '-'].includes(scanner.peek()))
      return valuePart(scanner, this.#expressions, (name) => this.#known.add(name));
    if (!scanner.isName && scanner.token !== '(' && scanner.peek() !== '*') scanner.expected('a value, as in n:1..100');
    const count = this.#expressions.atom();
    for (const sign of '*(') scanner.need(sign, '(n-1)*(x:1..9 y:1..9)');
    const read = scanner.nested(() => new Lines(scanner, this.#known).parse());
    scanner.need(')');
    return {
      isBlock: true,
      read: (fields, values) => fields.repeat(Number(count(values)), () => read(fields, inner(values))),
    };
  }

  #shape(): Part {
    const { scanner } = this;
    const kind = scanner.token;
    const options = GRAPHS.get(kind);
    if (!options && kind !== 'perm') scanner.expected(`one of perm, ${[...GRAPHS.keys()].join(', ')}`);
    scanner.take();
    scanner.need('(');
    const n = this.#expressions.sum(true);
    const part = options ? this.#graph(kind, n, options) : permutation(n);
    scanner.need(')');
    return part;
  }

  #graph(kind: string, n: Expression, options: GraphOptions): Part {
    const { scanner } = this;
    if (kind !== 'tree') scanner.need(',', `${kind}(n,m)`);
    const m = kind === 'tree' ? (values: Values) => n(values) - 1n : this.#expressions.sum(true);
    const { at } = scanner;
    const rest = scanner.skip(',') ? scanner.nested(() => new Lines(scanner, this.#known).#line()) : [];
    if (rest.some(({ isBlock }) => isBlock)) scanner.fail("only single lines' values may follow an edge", at);
    const readRest = (fields: Fields, values: Values): void => {
      for (const { read } of rest) read(fields, values);
    };
    return {
      isBlock: true,
      read: (fields, values) =>
        fields.graph(Number(n(values)), Number(m(values)), options, () => readRest(fields, inner(values))),
    };
  }
}

function permutation(n: Expression): Part {
  return {
    isBlock: false,
    read: ({ ints }, values) => ints('perm', Number(n(values)), 1, Number(n(values)), { distinct: true }),
  };
}

/**
 * The format that a line such as `n:1..1e5 / a[n]:0..1e9` describes; docs/stress.md has the notation.
 * An input parses to its values by name, but for those in repeats and shapes. Throws on a mistake.
 */
export function notation(text: string): Format<Record<string, unknown>> {
  const scanner = new Scanner(text);
  const read = new Lines(scanner, new Set()).parse();
  if (scanner.token !== '') scanner.fail('this ")" closes nothing');
  return format((fields) => {
    const values = Object.create(null) as Values;
    read(fields, values);
    return values;
  });
}
