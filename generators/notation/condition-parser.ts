/** Parses a condition into a tree: comparisons, joined by `&&`, `||` and `!`. */
import type { Expression, ExpressionParser } from './expression.js';
import type { Scanner } from './scanner.js';

export interface Comparison {
  readonly kind: 'comparison';
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
  /** Is given the left side minus the right. */
  readonly isMet: (difference: bigint) => boolean;
  /** Its place in the text. The comparisons of a chain overlap. */
  readonly from: number;
  readonly to: number;
}

export type ConditionTree =
  | Comparison
  | { readonly kind: 'and' | 'or'; readonly parts: readonly ConditionTree[] }
  | { readonly kind: 'not'; readonly parts: readonly [ConditionTree] };

const COMPARISONS: ReadonlyMap<string, Comparison['isMet']> = new Map([
  ['<', (difference) => difference < 0n],
  ['<=', (difference) => difference <= 0n],
  ['>', (difference) => difference > 0n],
  ['>=', (difference) => difference >= 0n],
  ['=', (difference) => difference === 0n],
  ['==', (difference) => difference === 0n],
  ['!=', (difference: bigint) => difference !== 0n],
]);

/** What may follow a bracketed expression, as opposed to a bracketed condition. */
const OPERATORS = [...COMPARISONS.keys(), '+', '-', '*', '/', '%', '^'];

function join(kind: 'and' | 'or', parts: readonly ConditionTree[]): ConditionTree {
  return parts.length === 1 ? (parts[0] as ConditionTree) : { kind, parts };
}

export function listComparisons(tree: ConditionTree): Comparison[] {
  return tree.kind === 'comparison' ? [tree] : tree.parts.flatMap(listComparisons);
}

export class ConditionParser {
  constructor(
    private readonly scanner: Scanner,
    private readonly expressions: ExpressionParser,
    /** A comparison to show in an error. */
    private readonly example: string,
  ) {}

  parse(): ConditionTree {
    const parts = [this.#parseAnd()];
    while (this.#acceptAny('||', 'or')) parts.push(this.#parseAnd());
    return join('or', parts);
  }

  #acceptAny(...tokens: string[]): boolean {
    return tokens.some((token) => this.scanner.accept(token));
  }

  #parseAnd(): ConditionTree {
    const parts = [this.#parseTerm()];
    while (this.#acceptAny('&&', 'and')) parts.push(this.#parseTerm());
    return join('and', parts);
  }

  #parseTerm(): ConditionTree {
    const { scanner } = this;
    if (this.#acceptAny('!', 'not')) return { kind: 'not', parts: [scanner.nested(() => this.#parseTerm())] };
    if (scanner.token !== '(' || OPERATORS.includes(scanner.peekAfterBrackets())) return this.#parseComparisons();
    scanner.take();
    const inner = scanner.nested(() => this.parse());
    scanner.expect(')');
    return inner;
  }

  /** Comparisons may be chained, as in `1<=x<y`. */
  #parseComparisons(): ConditionTree {
    const { scanner, expressions } = this;
    const parts: Comparison[] = [];
    let from = scanner.at;
    let left = expressions.parseSum(true);
    for (let isMet; (isMet = COMPARISONS.get(scanner.token));) {
      const operator = scanner.take();
      const { at } = scanner;
      const right = expressions.parseSum(true);
      parts.push({ kind: 'comparison', operator, left, right, isMet, from, to: scanner.at });
      from = at;
      left = right;
    }
    if (parts.length === 0) scanner.failExpected(`a comparison, as in ${this.example}`);
    return join('and', parts);
  }
}
