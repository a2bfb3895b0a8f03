/** Mistakes in values: a wrong constant, a wrong variable, or one too many or too few. */
import { type Mutation, replaceNode } from './mutation.js';
import { isLoopBound } from './statements.js';
import type { SyntaxNode } from './syntax-tree.js';
import { COMPARISONS, getCalleeName, type Variable, type Variables } from './variables.js';

const MAX_OTHER_VARIABLES = 3;
const INTEGER = /^(-?\d+)([ul]*)$/i;
const POWER = /^(-?[\d.]+e)([+-]?\d+)([lf]?)$/i;
const VALUE_TYPES = ['identifier', 'subscript', 'member', 'call', 'binary', 'parentheses'];
const NAMING_FIELDS = ['function', 'name', 'field', 'attribute', 'declarator', 'label', 'type'];

/** As a negative number, it must not join a minus sign before it. */
function replaceNumber(node: SyntaxNode, text: string, weight: number, isNear = false): Mutation {
  const needsBrackets = text.startsWith('-') && /^(?:binary|unary)$/.test(node.parent?.type ?? '');
  const isCompared = COMPARISONS.includes(node.parent?.operator?.text ?? '');
  return replaceNode(node, needsBrackets && !isCompared ? `(${text})` : text, isNear ? 'bound' : 'constant', weight);
}

/** Adding 0, or multiplying by 1, is the same as dropping the term. */
function isNeutral({ parent, field }: SyntaxNode, value: bigint): boolean {
  const operators = value === 0n ? /^[+-]$/ : value === 1n ? /^(?:\*|\/+)$/ : undefined;
  const operator = parent?.type === 'binary' ? (parent.operator?.text ?? '') : '';
  return operators?.test(operator) === true && (field === 'right' || /[+*]/.test(operator));
}

/** Of these signs, those that give a mutant of its own. `i < n + 1` is the same as `i <= n`. */
function listSigns(node: SyntaxNode, ...signs: string[]): string[] {
  const { parent } = node;
  const operator = parent?.type === 'binary' && parent.children.at(-1) === node ? parent.children.at(-2)?.text : '';
  const repeated = operator === '<' || operator === '>=' ? '+' : operator === '>' || operator === '<=' ? '-' : '';
  return signs.filter((sign) => sign !== repeated);
}

function mutateInteger(node: SyntaxNode, value: bigint, suffix: string): Mutation[] {
  const replace = (other: bigint, weight: number, isNear?: boolean): Mutation =>
    replaceNumber(node, `${other}${suffix}`, weight, isNear);
  const size = value < 0n ? -value : value;
  const isStart = /^(?:initialised|assignment)$/.test(node.parent?.type ?? '');
  const isStep = node.parent?.field === 'update' || node.parent?.operator?.text === '**';
  return [
    ...(isStep || isNeutral(node, value - 1n) ? [] : listSigns(node, '-').map(() => replace(value - 1n, 2, true))),
    ...(value === 2n ** 31n - 1n ? [] : listSigns(node, '+').map(() => replace(value + 1n, 2, true))),
    ...(isStart && size > 1n ? [replace(0n, 1)] : []),
    ...(size >= 50n ? [replace(value / 10n, 2), replace(value / 2n, 1)] : []),
    ...(size >= 10n ** 6n ? [replace(value / 1000n, 1)] : []),
    ...(size > 2n ** 32n ? [replace((value / size) * 10n ** 9n, 3)] : []),
    ...(/l/i.test(suffix) && size < 2n ** 31n ? [replaceNode(node, String(value), 'narrowing', 3)] : []),
  ];
}

function mutateNumber(node: SyntaxNode): Mutation[] {
  const text = node.text.replaceAll(/['_]/g, '');
  const [, digits, suffix = ''] = INTEGER.exec(text) ?? [];
  if (digits !== undefined) return /^-?0\d/.test(digits) ? [] : mutateInteger(node, BigInt(digits), suffix);
  const [, mantissa, exponent = '', end = ''] = POWER.exec(text) ?? [];
  if (mantissa !== undefined) {
    const exponents = new Set([Number(exponent) - Math.sign(Number(exponent)), Math.trunc(Number(exponent) / 2)]);
    return Array.from(exponents, (other) => replaceNumber(node, `${mantissa}${other}${end}`, 2));
  }
  const whole = /^(-?\d+)\.0*$/.exec(text)?.[1];
  if (whole !== undefined) return [replaceNode(node, whole, 'narrowing', 2)];
  return /^\d*\.\d+$/.test(text) ? [replaceNumber(node, '0.0', 1)] : [];
}

function mutateCharacter(node: SyntaxNode): Mutation[] {
  if (!/^'[a-zA-Z\d]'$/.test(node.text)) return [];
  const code = node.text.charCodeAt(1);
  return [code - 1, code + 1].map((other) => replaceNode(node, `'${String.fromCharCode(other)}'`, 'bound', 0.7));
}

/** How likely the value in this place is to be off by one, or 0. A sum such as `n - 1` has a constant to change. */
function weighOffByOne(node: SyntaxNode, variables: Variables): number {
  const { parent, field } = node;
  const category = variables.getCategory(node);
  const hasOffset = /^[+-]$/.test(node.operator?.text ?? '') && node.namedChildren[1]?.type === 'number';
  if (!parent || hasOffset || category === 'other' || category === 'real') return 0;
  if (isLoopBound(node)) return 3;
  const siblings = parent.namedChildren.filter((other) => other !== node);
  if (parent.type === 'binary') {
    const operator = parent.operator?.text ?? '';
    const isOther = siblings.some((other) => variables.getCategory(other) === 'other');
    if (operator === '+' && isOther) return Number(field === 'right' && parent.parent?.type === 'arguments') * 2;
    if (/^\/+$/.test(operator)) return field === 'left' ? 1.5 : 0.3;
    if (operator === '*') return 0.3;
    const isPlain = !isOther && siblings.every(({ type }) => type !== 'number' && type !== 'character');
    return COMPARISONS.includes(operator) && isPlain && parent.children.at(-1) === node ? 1.5 : 0;
  }
  if (/^(?:subscript_argument_list|slice)$/.test(parent.type) || field === 'index' || field === 'subscript') return 0.7;
  if (parent.type === 'arguments' && parent.parent && getCalleeName(parent.parent) === 'range') return 3;
  if (category !== 'integer') return 0;
  if (parent.type === 'assignment' || parent.type === 'initialised')
    return Number(field === 'right' || field === 'value');
  return parent.type === 'arguments' || parent.type === 'return_statement' ? 0.5 : 0;
}

function shiftByOne(node: SyntaxNode, variables: Variables): Mutation[] {
  const weight = weighOffByOne(node, variables);
  const bindsLooser = node.type === 'binary' && !/^(?:[+*%-]|\/+)$/.test(node.operator?.text ?? '');
  const isFactor = node.parent?.type === 'binary' && /^[*/]/.test(node.parent.operator?.text ?? '');
  return (weight > 0 ? listSigns(node, '-', '+') : []).map((sign) => {
    const text = `${bindsLooser ? `(${node.text})` : node.text} ${sign} 1`;
    return replaceNode(node, isFactor ? `(${text})` : text, 'bound', weight);
  });
}

/** People confuse variables that were declared together, as `n` and `m` or `i` and `j` are, or that have like names. */
function confuseVariable(node: SyntaxNode, variables: Variables): Mutation[] {
  const own = variables.find(node.text, node);
  if (!own || own.name === node || node.parent?.field === 'update') return [];
  if (variables.grammar === 'python' && node.field === 'left' && node.parent?.type !== 'binary') return [];
  const isAlike = ({ name: { text } }: Variable): boolean =>
    text.length > 1 && (text.startsWith(node.text.slice(0, 1)) || text.endsWith(node.text.slice(-1)));
  const distance = (other: Variable): number => Math.abs(other.name.start - own.name.start) / (isAlike(other) ? 4 : 1);
  return variables
    .listAlternatives(node)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MAX_OTHER_VARIABLES)
    .map(({ name }, rank) => replaceNode(node, name.text, 'variable', 0.8 / (rank + 1)));
}

export function mutateValue(node: SyntaxNode, variables: Variables): Mutation[] {
  if (node.type === 'number') return mutateNumber(node);
  if (node.type === 'character') return mutateCharacter(node);
  if (node.type === 'true' || node.type === 'false') {
    const other = { true: 'false', false: 'true', True: 'False', False: 'True' }[node.text];
    return other === undefined ? [] : [replaceNode(node, other, 'constant', 1)];
  }
  if (!VALUE_TYPES.includes(node.type) || NAMING_FIELDS.includes(node.field ?? '')) return [];
  return [...shiftByOne(node, variables), ...(node.type === 'identifier' ? confuseVariable(node, variables) : [])];
}
