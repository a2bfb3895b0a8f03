/** Mistakes in operators and calls. */
import { type Mistake, type Mutation, replaceNode } from './mutation.js';
import type { SyntaxNode } from './syntax-tree.js';
import { COMPARISONS, getCalleeName, type Variables } from './variables.js';

type Swaps = Readonly<Record<string, readonly (readonly [text: string, weight: number])[]>>;

/** Parses a table such as `+: - 1, * 0.2`, with a row for each symbol. */
function parseSwaps(rows: readonly string[]): Swaps {
  return Object.fromEntries(
    rows.map((row) => {
      const [from = '', list = ''] = row.split(': ');
      const swaps = list.split(', ').map((swap) => swap.split(' '));
      return [from, swaps.map(([text = '', weight]) => [text, Number(weight)] as const)];
    }),
  );
}

const BOUNDARY_SWAPS = parseSwaps(['<: <= 3', '<=: < 3', '>: >= 3', '>=: > 3']);
const RELATION_SWAPS = parseSwaps([
  '<: != 0.5, > 0.3, == 0.2',
  '<=: == 1, >= 0.3',
  '>: != 0.5, < 0.3, == 0.2',
  '>=: == 1, <= 0.3',
  '==: <= 1, >= 1, != 0.2',
  '!=: < 1, > 1, == 0.2',
]);
const LOGIC_SWAPS = parseSwaps(['&&: || 2', '||: && 2', 'and: or 2', 'or: and 2']);
const ARITHMETIC_SWAPS = parseSwaps([
  '+: - 1, * 0.2',
  '-: + 1',
  '*: + 0.5',
  '/: * 0.3',
  '//: / 0.5, % 0.3',
  '%: / 0.3',
  '<<: >> 0.3',
  '>>: << 0.3',
  '&: | 0.5, ^ 0.3',
  '|: ^ 0.7, & 0.3',
  '^: | 0.7, + 0.7',
  '+=: = 1, -= 0.5',
  '-=: += 0.5, = 0.3',
  '*=: += 0.3, = 0.5',
  '/=: %= 0.2',
  '|=: = 1, ^= 0.7',
  '^=: |= 0.7, += 0.7, = 0.5',
  '&=: = 1',
  '++: -- 0.3',
  '--: ++ 0.3',
]);
const FUNCTION_SWAPS = parseSwaps([
  'min: max 1',
  'max: min 1',
  'ceil: floor 1, round 1',
  'floor: ceil 1, round 1',
  'round: floor 1, ceil 1',
  'lower_bound: upper_bound 3',
  'upper_bound: lower_bound 3',
  'bisect_left: bisect_right 3',
  'bisect_right: bisect_left 3',
  'any: all 1',
  'all: any 1',
  'front: back 1',
  'back: front 1',
  'llabs: abs 1',
  'sqrtl: sqrt 1',
  '__builtin_popcountll: __builtin_popcount 2',
  '__builtin_ctzll: __builtin_ctz 2',
]);
/** Calls that people forget, which leaves one of the arguments. */
const FORGOTTEN_CALLS = /^(?:(?:std::|Math\.|math\.)?(?:min|max|[fl]*abs|ceil|floor|round)|sorted|reversed|set)$/;
const MODULUS = /mod|^(?:M|P|md)$|^\d{5,}|1e9/i;
const WIDE_TYPE = /long|double|float|int64|int128/;

function swap(token: SyntaxNode | undefined, swaps: Swaps, mistake: Mistake): Mutation[] {
  const own = token && Object.hasOwn(swaps, token.text) ? swaps[token.text] : undefined;
  return (own ?? []).map(([text, weight]) => replaceNode(token as SyntaxNode, text, mistake, weight));
}

function mutateComparison(node: SyntaxNode, variables: Variables): Mutation[] {
  const isOrdered = node.namedChildren.every((operand) => variables.getCategory(operand) !== 'other');
  // In Python, comparisons can be chained.
  return node.children.flatMap((token) => [
    ...swap(token, BOUNDARY_SWAPS, 'comparison'),
    ...(isOrdered ? swap(token, RELATION_SWAPS, 'operator') : []),
  ]);
}

function mutateBinary(node: SyntaxNode, variables: Variables): Mutation[] {
  const { operator } = node;
  const [left, right] = node.namedChildren;
  if (!operator || !left || !right) return [];
  if (COMPARISONS.includes(operator.text)) return mutateComparison(node, variables);
  if (Object.hasOwn(LOGIC_SWAPS, operator.text))
    return [
      ...swap(operator, LOGIC_SWAPS, 'operator'),
      ...[left, right].map(({ text }) => replaceNode(node, text, 'condition', 3)),
    ];
  if (variables.getCategory(node) === 'other') return [];
  if (operator.text === '%' && MODULUS.test(right.text)) return [replaceNode(node, left.text, 'modulus', 3)];
  const isWidening = [left, right].some(({ text }) => /^1(?:U?LL?|\.0?)$/i.test(text));
  return [
    ...swap(operator, ARITHMETIC_SWAPS, 'operator').filter(({ edits }) => edits[0].text !== '*' || right.text !== '1'),
    replaceNode(node, left.text, isWidening ? 'narrowing' : 'term', /[+%-]/.test(operator.text) ? 2 : 1),
    ...(/[+*^|]/.test(operator.text) ? [replaceNode(node, right.text, isWidening ? 'narrowing' : 'term', 1)] : []),
  ];
}

function mutateCall(node: SyntaxNode): Mutation[] {
  const callee = node.child('function', 'name');
  const name = callee?.child('name', 'field', 'attribute') ?? callee;
  const values = node.child('arguments')?.namedChildren ?? [];
  const isForgettable =
    FORGOTTEN_CALLS.test(getCalleeName(node)) && (values.length > 1 || !/m(in|ax)$/.test(name?.text ?? ''));
  const isAlone = ['arguments', 'assignment', 'initialised', 'return_statement'].includes(node.parent?.type ?? '');
  const leave = ({ type, text }: SyntaxNode): Mutation =>
    replaceNode(node, isAlone || !/binary|conditional/.test(type) ? text : `(${text})`, 'condition', 2);
  return [
    ...swap(name, FUNCTION_SWAPS, 'function'),
    ...(isForgettable ? values.filter(({ type }) => !/keyword|initializer/.test(type)).map(leave) : []),
  ];
}

export function mutateOperator(node: SyntaxNode, variables: Variables): Mutation[] {
  const [first] = node.namedChildren;
  if (!first) return [];
  switch (node.type) {
    case 'binary':
      return mutateBinary(node, variables);
    case 'call':
      return mutateCall(node);
    case 'unary':
      return first.type === 'number' ? [] : [replaceNode(node, first.text, 'operator', 0.7)];
    case 'assignment':
    case 'update':
      // A loop that steps the wrong way is noticed at once.
      if (node.parent?.type === 'for_statement' || variables.getCategory(first) === 'other') return [];
      return swap(node.operator, ARITHMETIC_SWAPS, 'operator');
    case 'cast': {
      const type = variables.aliases.get(first.text) ?? first.text;
      const value = node.child('value');
      return value && WIDE_TYPE.test(type) ? [replaceNode(node, value.text, 'narrowing', 3)] : [];
    }
    case 'parentheses': {
      const isOperand = node.parent?.type === 'binary' && first.type === 'binary';
      const symbols = [node.parent, first].map((binary) => binary?.operator?.text).join(' ');
      const isNeeded = /^(?:[*/%-] [+-]|\/+ [*/]|&& \|\||and or)$/.test(symbols);
      return isOperand && isNeeded ? [replaceNode(node, first.text, 'operator', 1)] : [];
    }
    default:
      return [];
  }
}
