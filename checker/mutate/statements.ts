/** Mistakes of omission: a dropped statement, condition or special case. */
import { type Mistake, type Mutation, replaceNode } from './mutation.js';
import type { SyntaxNode } from './syntax-tree.js';
import type { Variables } from './variables.js';

/** The expression that an `if` or a loop tests, without the brackets of its syntax. */
export function findCondition(statement: SyntaxNode): SyntaxNode | undefined {
  const condition = statement.child('condition');
  const hasBrackets =
    condition?.type === 'condition_clause' || (condition?.type === 'parentheses' && statement.type !== 'for_statement');
  return hasBrackets ? condition.namedChildren.at(-1) : condition;
}

/** Whether it is an argument of a macro for a loop, other than the first, which names the loop's variable. */
export function isLoopBound(node: SyntaxNode): boolean {
  let list = node.parent;
  while (list?.parent?.type === 'comma_expression') list = list.parent;
  const isArgument = list?.type === 'comma_expression' && node.isNamed && node.type !== list.type;
  return isArgument && list?.start !== node.start && list?.parent?.parent?.type === 'loop_macro_statement';
}

/** Whether control can also pass the statement by, so that the code after it is written to be reached. */
function isGuarded({ parent }: SyntaxNode): boolean {
  const branch = parent?.type === 'block' ? parent.parent : parent;
  return branch?.type === 'if_statement' && !branch.child('alternative');
}

/** Without a variable's first value, Java does not compile, and C does something else on each run. */
function givesFirstValue(statement: SyntaxNode, variables: Variables): boolean {
  const [expression] = statement.namedChildren;
  const target = expression?.type === 'assignment' && expression.operator?.text === '=' && expression.children[0];
  const variable = target && variables.find(target.text, target);
  if (!variable) return false;
  if (variables.grammar === 'python') return variable.name === target;
  const { name, scope } = variable;
  const isUnset = scope.type === 'block' && !name.parent?.child('value');
  return isUnset && (variables.grammar === 'java' || variables.getFirstUse(variable) === target);
}

function dropCondition(node: SyntaxNode, variables: Variables): Mutation[] {
  const isPython = variables.grammar === 'python';
  const condition = node.type === 'conditional' && isPython ? node.namedChildren[1] : findCondition(node);
  if (!condition || condition.type === 'declaration') return [];
  const [always, never] = { python: ['True', 'False'], java: ['true', 'false'], cpp: ['1', '0'] }[variables.grammar];
  return [
    replaceNode(condition, never as string, 'special-case', 3),
    replaceNode(condition, always as string, 'condition', 2),
  ];
}

function replaceKeyword(node: SyntaxNode, text: string, weight: number): Mutation[] {
  return node.operator ? [{ ...replaceNode(node.operator, text, 'operator', weight), node }] : [];
}

/** A forgotten `else` lets its statement run in either case. */
function dropElse(node: SyntaxNode): Mutation[] {
  const keyword = node.child('alternative')?.children.find(({ text }) => text === 'else' || text === 'elif');
  const word = keyword ?? node.children.find(({ text }) => text === 'else');
  const isChain = node.child('alternative')?.namedChildren[0]?.type === 'if_statement';
  if (word?.text === 'elif') return [{ ...replaceNode(word, 'if', 'condition', 1), node }];
  return word && isChain && node.parent?.type === 'block' ? [{ ...replaceNode(word, '', 'condition', 1), node }] : [];
}

export function mutateStatement(node: SyntaxNode, variables: Variables): Mutation[] {
  if (node.isBroken) return [];
  // That is the same as dropping the whole special case.
  const isWholeBranch = isGuarded(node) && (node.parent?.type !== 'block' || node.parent.namedChildren.length === 1);
  const drop = (weight: number, mistake: Mistake = 'statement'): Mutation[] =>
    isWholeBranch ? [] : [replaceNode(node, variables.grammar === 'python' ? 'pass' : ';', mistake, weight)];
  switch (node.type) {
    case 'if_statement':
      return [...dropCondition(node, variables), ...dropElse(node)];
    case 'elif_clause':
    case 'conditional':
      return dropCondition(node, variables);
    case 'while_statement':
      return /^while\W*(?:true|1)\b/i.test(node.text) || /\b(?:break|continue)\b/.test(node.text)
        ? []
        : replaceKeyword(node, 'if', 1);
    case 'break_statement':
      return drop(2);
    case 'continue_statement':
      return [...drop(2), ...replaceKeyword(node, 'break', 1)];
    case 'return_statement':
      return isGuarded(node) ? drop(2) : [];
    case 'expression_statement': {
      const [expression] = node.namedChildren;
      if (!expression || expression.type === 'string' || givesFirstValue(node, variables)) return [];
      return expression.operator?.text === '%=' ? drop(3, 'modulus') : drop(2);
    }
    default:
      return [];
  }
}
