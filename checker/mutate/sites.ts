/**
 * Finds where a mutant schema chooses between a mutant's code and the original. The mutant has a copy of the whole site,
 * so it means exactly what the changed source would.
 */
import type { Mutation } from './mutation.js';
import { findCondition, isLoopBound } from './statements.js';
import type { SyntaxNode } from './syntax-tree.js';
import type { Variables } from './variables.js';

export interface Site {
  readonly node: SyntaxNode;
  readonly kind: 'statement' | 'condition' | 'value';
}

const BRANCHES = /^(?:if|while|do|for)_statement$/;

/** A constant may be the size of an array, so its value must be known at compile time. */
function mustBeConstant(value: SyntaxNode, variables: Variables): boolean {
  const declaration = value.ancestor('declaration');
  const qualifiers = declaration?.source.slice(declaration.start, declaration.child('type')?.start) ?? '';
  if (variables.grammar === 'java') return false;
  if (/\b(?:static|constexpr)\b/.test(qualifiers) || !value.ancestor('block')) return true;
  const isVariable = (node: SyntaxNode): boolean =>
    node.type === 'call' || (node.type === 'identifier' && variables.find(node.text, node)?.isConstant === false);
  return /\bconst\b/.test(qualifiers) && !value.listNodes().some(isVariable);
}

function isValue(node: SyntaxNode): boolean {
  const { parent, field, type } = node;
  if (!parent || /^(?:arguments|initializer_list|array_initializer)$/.test(type)) return false;
  if (parent.type === 'initialised') return field === 'value';
  if (parent.type === 'assignment') return field === 'right' && parent.parent?.type === 'for_statement';
  if (parent.type === 'arguments') return parent.parent?.type === 'initialised';
  if (isLoopBound(node)) return true;
  return (
    /^(?:initializer_list|array_initializer)$/.test(parent.type) &&
    parent.ancestor('declaration', 'block')?.type === 'declaration'
  );
}

/** Undefined if the mutant needs a build of its own, as a change to a global declaration does. */
export function findSite({ node: changed }: Mutation, variables: Variables): Site | undefined {
  for (let node = changed; node.parent; node = node.parent) {
    const { parent, type } = node;
    if (type === 'block') return { node, kind: 'statement' };
    if (node.isBroken) continue;
    const branch = BRANCHES.test(parent.type) ? parent : parent.parent;
    if (branch && BRANCHES.test(branch.type) && findCondition(branch) === node && type !== 'declaration')
      return { node, kind: 'condition' };
    if (isValue(node) && !mustBeConstant(node, variables)) return { node, kind: 'value' };
    if (/_statement$|^for_range_loop$/.test(type) && !/^(?:case|labeled|init)_/.test(type) && node.ancestor('block'))
      return { node, kind: 'statement' };
  }
  return undefined;
}
