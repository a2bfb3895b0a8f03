/** Compiles the one-line input notation into a format, by recursive descent. */
import type { Fields } from '../format/fields.js';
import { format, type Format } from '../format/format.js';
import type { GraphOptions } from '../format/random-graphs.js';
import { type Expression, ExpressionParser, type Values } from './expression.js';
import { Scanner } from './scanner.js';
import { type Part, parseValue } from './value.js';

const GRAPH_KINDS: ReadonlyMap<string, GraphOptions> = new Map([
  ['tree', { connected: true }],
  ['graph', {}],
  ['connected', { connected: true }],
  ['dag', { acyclic: true }],
]);

function createScope(values: Values): Values {
  return Object.create(values) as Values;
}

/** Parses the lines at one level of nesting. Each level has its own scope of variables. */
class BlockParser {
  readonly #variables: Set<string>;
  readonly #expressions: ExpressionParser;

  constructor(
    private readonly scanner: Scanner,
    outer: ReadonlySet<string>,
  ) {
    this.#variables = new Set(outer);
    this.#expressions = new ExpressionParser(scanner, this.#variables);
  }

  parse(): Part['read'] {
    const { scanner } = this;
    const lines: Part[][] = [];
    do {
      const parts = this.#parseLine();
      if (parts.length > 0) lines.push(parts);
    } while (scanner.accept('/') || scanner.accept('\n'));
    if (lines.length === 0) scanner.failExpected('a value, as in n:1..100');
    return (fields, values) => {
      for (const parts of lines) {
        for (const { read } of parts) read(fields, values);
        if (!parts[0]?.isBlock) fields.eol();
      }
    };
  }

  #parseLine(): Part[] {
    const { scanner } = this;
    const parts: Part[] = [];
    while (!['', '/', '\n', ')'].includes(scanner.token)) {
      const { at } = scanner;
      parts.push(this.#parsePart());
      if (parts.length > 1 && parts.some(({ isBlock }) => isBlock))
        scanner.fail('expected "/" here: repeats, grids, trees and graphs have lines of their own', at);
    }
    return parts;
  }

  #parsePart(): Part {
    const { scanner } = this;
    if (scanner.isName && scanner.peek() === '(') return this.#parseStructure();
    if (scanner.isName && !['*', '+', '-'].includes(scanner.peek()))
      return parseValue(scanner, this.#expressions, (name) => this.#variables.add(name));
    if (!scanner.isName && scanner.token !== '(' && scanner.peek() !== '*')
      scanner.failExpected('a value, as in n:1..100');
    const count = this.#expressions.parseAtom();
    for (const sign of '*(') scanner.expect(sign, '(n-1)*(x:1..9 y:1..9)');
    const read = scanner.nested(() => new BlockParser(scanner, this.#variables).parse());
    scanner.expect(')');
    return {
      isBlock: true,
      read: (fields, values) => fields.repeat(Number(count(values)), () => read(fields, createScope(values))),
    };
  }

  #parseStructure(): Part {
    const { scanner } = this;
    const kind = scanner.token;
    const options = GRAPH_KINDS.get(kind);
    if (!options && kind !== 'perm') scanner.failExpected(`one of perm, ${[...GRAPH_KINDS.keys()].join(', ')}`);
    scanner.take();
    scanner.expect('(');
    const n = this.#expressions.parseSum(true);
    const part = options ? this.#parseGraph(kind, n, options) : permutation(n);
    scanner.expect(')');
    return part;
  }

  #parseGraph(kind: string, n: Expression, options: GraphOptions): Part {
    const { scanner } = this;
    if (kind !== 'tree') scanner.expect(',', `${kind}(n,m)`);
    const m = kind === 'tree' ? (values: Values) => n(values) - 1n : this.#expressions.parseSum(true);
    const { at } = scanner;
    const rest = scanner.accept(',')
      ? scanner.nested(() => new BlockParser(scanner, this.#variables).#parseLine())
      : [];
    if (rest.some(({ isBlock }) => isBlock)) scanner.fail("only single lines' values may follow an edge", at);
    const readRest = (fields: Fields, values: Values): void => {
      for (const { read } of rest) read(fields, values);
    };
    return {
      isBlock: true,
      read: (fields, values) =>
        fields.graph(Number(n(values)), Number(m(values)), options, () => readRest(fields, createScope(values))),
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
 * An input parses to its values by name, except those in repeats, permutations and graphs. Throws a `NotationError`.
 */
export function notation(text: string): Format<Record<string, unknown>> {
  const scanner = new Scanner(text);
  const read = new BlockParser(scanner, new Set()).parse();
  if (scanner.token !== '') scanner.fail('this ")" closes nothing');
  return format((fields) => {
    const values = Object.create(null) as Values;
    read(fields, values);
    return values;
  });
}
