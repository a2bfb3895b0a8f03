/** Mistakes in declarations: a narrower type, or a smaller array. */
import { type Edit, type Mutation, replaceNode } from './mutation.js';
import type { SyntaxNode } from './syntax-tree.js';
import { getCalleeName, type Variables } from './variables.js';

const WIDE_INTEGER = /\b(?:long\s+long(?:\s+int)?|long(?:\s+int)?|int64_t|__int64)\b(?!\s+double)/;
const CONVERSION = /%(?:%|\*?[-+ #\d.]*(?:\[[^\]]*\]|[lLIh\d]*[a-zA-Z]))/g;
const MIN_ARRAY_SIZE = 20;

/** The narrower type in place of a wide integer or real, and the weight of that mistake. */
function narrowType(type: string, { aliases }: Variables): [type: string, weight: number] | undefined {
  const alias = type.match(/\w+/g)?.find((word) => word !== 'int' && WIDE_INTEGER.test(aliases.get(word) ?? ''));
  const meaning = alias === undefined ? type : type.replace(new RegExp(`\\b${alias}\\b`), aliases.get(alias) ?? '');
  if (WIDE_INTEGER.test(meaning)) return [meaning.replace(WIDE_INTEGER, 'int'), 4];
  return /\bdouble\b/.test(type) ? [type.replace(/\b(?:long\s+)?double\b/, 'float'), 1] : undefined;
}

/** Whoever declares an `int` also reads and prints it with `%d`. */
function narrowConversions(scope: SyntaxNode, isNarrowed: (name: SyntaxNode) => boolean, isReal: boolean): Edit[] {
  const calls = scope
    .listNodes()
    .filter((node) => node.type === 'call' && /^(?:scanf|printf)$/.test(getCalleeName(node)));
  return calls.flatMap((call) => {
    const [format, ...values] = call.child('arguments')?.namedChildren ?? [];
    const conversions = [...(format?.text.matchAll(CONVERSION) ?? [])].filter(([text]) => !/^%[%*]/.test(text));
    return conversions.flatMap(({ 0: text, index }, position): Edit[] => {
      const nodes = values[position]?.listNodes(({ field }) => field === 'indices' || field === 'function') ?? [];
      const names = nodes.filter(({ type }) => type === 'identifier');
      const narrowed = text.replace(isReal ? /[lL](?=[fg]$)/ : /(?:ll?|I64)(?=[diu]$)/, '');
      const start = (format?.start ?? 0) + index;
      const changes = narrowed !== text && names.length > 0 && names.every(isNarrowed);
      return changes ? [{ start, end: start + text.length, text: narrowed }] : [];
    });
  });
}

function narrowDeclaration(node: SyntaxNode, variables: Variables): Mutation[] {
  const type = node.child('type');
  const [text, weight = 0] = (type && narrowType(type.text, variables)) ?? [];
  if (!type || text === undefined) return [];
  const own = variables.all.filter(({ name }) => node.type !== 'function' && node.contains(name));
  const scope = own[0]?.scope ?? node.parent ?? node;
  const isNarrowed = (name: SyntaxNode): boolean => own.some((one) => one === variables.find(name.text, name));
  // Java repeats the type where an array is made.
  const creations =
    node.type === 'declaration' ? node.listNodes().filter((one) => one.type.startsWith('array_cre')) : [];
  const edits = [
    ...creations
      .flatMap((one) => one.child('type') ?? [])
      .map(({ start, end }) => ({ start, end, text: text.replaceAll('[]', '') })),
    ...(variables.grammar === 'cpp' ? narrowConversions(scope, isNarrowed, text.includes('float')) : []),
  ];
  return [{ mistake: 'narrowing', weight, node: scope, edits: [{ start: type.start, end: type.end, text }, ...edits] }];
}

/** Changes a `typedef`, a `using` or a `#define` of a wide integer, and so every variable of that type. */
function narrowAlias(node: SyntaxNode, root: SyntaxNode, variables: Variables): Mutation[] {
  const meaning = node.child('type', 'value');
  if (!meaning || !WIDE_INTEGER.test(meaning.text)) return [];
  const alias = node.child('declarator', 'name')?.text ?? '';
  const isNarrowed = (name: SyntaxNode): boolean =>
    variables.find(name.text, name)?.written.split(/\W+/).includes(alias) ?? true;
  const edit = { start: meaning.start, end: meaning.end, text: meaning.text.replace(WIDE_INTEGER, 'int') };
  return [
    { mistake: 'narrowing', weight: 4, node: root, edits: [edit, ...narrowConversions(root, isNarrowed, false)] },
  ];
}

/** A size is a tenth of what it should be, or lacks its spare items. */
function listSmallerSizes(text: string): string[] {
  const [, power, spare] = /^\(?(\d+e\d+)\s*\+\s*(\d+)\)?$/.exec(text) ?? [];
  const size = power === undefined ? Number(text) : Number(power) + Number(spare);
  if (!Number.isInteger(size) || size < MIN_ARRAY_SIZE) return [];
  const unit = 10 ** (String(size).length - 2);
  const round = size - (size % Math.max(unit, 10));
  return [round / 10 + (size - round), round === size ? size - 1 : round].map(String);
}

/** The value of a constant, if the size is the name of one. */
function findSizeValue(size: SyntaxNode, root: SyntaxNode, variables: Variables): SyntaxNode {
  const name = size.type === 'binary' ? (size.children[0] as SyntaxNode) : size;
  const variable = variables.find(name.text, size);
  const macro = root.children.find((node) => node.type === 'preproc_def' && node.child('name')?.text === name.text);
  return (variable?.isConstant ? variable.name.parent : macro)?.child('value') ?? size;
}

function shrinkArray(size: SyntaxNode, root: SyntaxNode, variables: Variables): Mutation[] {
  const value = findSizeValue(size, root, variables);
  const scope = value.ancestor('block') ?? root;
  return listSmallerSizes(value.text.trim()).map((text) => ({ ...replaceNode(value, text, 'array', 2), node: scope }));
}

export function mutateDeclaration(node: SyntaxNode, root: SyntaxNode, variables: Variables): Mutation[] {
  if (variables.grammar === 'python') return [];
  if (['declaration', 'parameter', 'function'].includes(node.type)) return narrowDeclaration(node, variables);
  if (['type_definition', 'alias_declaration', 'preproc_def'].includes(node.type))
    return narrowAlias(node, root, variables);
  const isSize = node.field === 'size' || (node.parent?.type === 'dimensions_expr' && node.isNamed);
  return isSize ? shrinkArray(node, root, variables) : [];
}
