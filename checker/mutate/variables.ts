/** What is known of a source's variables and of its expressions' types: enough for most mutants to compile. */
import type { Grammar, SyntaxNode } from './syntax-tree.js';

export type Category = 'integer' | 'real' | 'other' | 'unknown';

export interface Variable {
  readonly name: SyntaxNode;
  /** The type of its items, with aliases resolved. */
  readonly type: string;
  /** Its type as the source has it. */
  readonly written: string;
  /** How many subscripts lead to an item. */
  readonly dimensions: number;
  readonly scope: SyntaxNode;
  readonly isConstant: boolean;
}

const NEARBY_VARIABLES = 24;
const INTEGER = /^(?:(?:un)?signed|long|short|int|char|byte|size_t|u?int\d+_t|__int128(?:_t)?| )+$/;
const REAL = /^(?:long )?double$|^float$/;
const SCOPES = ['block', 'function', 'lambda', 'for_statement', 'for_range_loop', 'enhanced_for_statement'];
const CLASS_BODIES = ['field_declaration_list', 'class_body'];
const DECLARING = ['declaration', 'parameter', 'for_range_loop', 'enhanced_for_statement'];
const INTEGER_FUNCTIONS = /(?:^|[.:>])(?:size|length|len|strlen|count|ord|charAt|int)$/;
const REAL_FUNCTIONS = /(?:^|[.:])(?:sqrtl?|powl?|ceill?|floorl?|fabsl?|hypot|log\d*|float)$/;
const TRANSPARENT_FUNCTIONS = /(?:^|[.:])(?:min|max|abs|llabs|_*gcd)$/;
const SEQUENCE_FUNCTIONS = /(?:^|[.:>])(?:r?begin|r?end|list|sorted|str|set|dict|input|split|strip|substr\w*|join)$/;
const PYTHON_SEQUENCES = /^(?:list|string|tuple|set|dictionary)/;

export const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];

/** The name that a call goes by, with its object: `Math.max`. */
export function getCalleeName(call: SyntaxNode): string {
  return call.source.slice(call.start, call.child('arguments')?.start ?? call.end).trim();
}

/** The type that each `typedef`, `using` or `#define` stands for. */
function listAliases(nodes: readonly SyntaxNode[]): Map<string, string> {
  const aliases = new Map<string, string>();
  for (const node of nodes) {
    if (!['type_definition', 'alias_declaration', 'preproc_def'].includes(node.type)) continue;
    const name = node.child('declarator', 'name');
    const meaning = node.child('type', 'value');
    if (name && meaning) aliases.set(name.text, meaning.text.replace(/\/[/*].*/, '').trim());
  }
  return aliases;
}

function listDeclared(node: SyntaxNode, root: SyntaxNode, aliases: ReadonlyMap<string, string>): Variable[] {
  const written = node.child('type')?.text.replaceAll(/\s+/g, ' ') ?? '';
  const resolved = written.replaceAll(/\w+/g, (word) => aliases.get(word) ?? word).replaceAll('std::', '');
  const [, vectors = '', item = '', brackets = ''] = /^((?:vector ?< ?)*)(.*?)[ >]*((?:\[\])*)$/.exec(resolved) ?? [];
  const isString = item === 'string';
  const scope = SCOPES.includes(node.type) ? node : (node.ancestor(...SCOPES, ...CLASS_BODIES) ?? root);
  const isConstant = /\b(?:const|constexpr|final)\b/.test(node.source.slice(node.start, node.child('type')?.start));
  return node.children.flatMap((declarator) => {
    if (declarator.field !== 'declarator' && declarator.field !== 'name') return [];
    let dimensions = vectors.split('<').length - 1 + brackets.length / 2 + Number(isString);
    let name: SyntaxNode | undefined = declarator;
    for (
      ;
      name && !name.type.endsWith('identifier');
      name = name.child('declarator', 'name') ?? name.namedChildren[0]
    ) {
      if (name.type === 'function_declarator') return [];
      if (['array_declarator', 'pointer_declarator'].includes(name.type) || name.child('dimensions')) dimensions++;
    }
    return name ? { name, written, type: isString ? 'char' : item, dimensions, scope, isConstant } : [];
  });
}

function isSequenceUse({ parent, field }: SyntaxNode): boolean {
  if (parent?.type === 'arguments') return parent.parent !== undefined && getCalleeName(parent.parent) === 'len';
  if (parent?.type === 'assignment' && field === 'left') {
    const value = parent.child('right');
    return PYTHON_SEQUENCES.test((value?.type === 'binary' ? value.children[0] : value)?.type ?? '');
  }
  const use = `${parent?.type} ${field}`;
  return ['subscript value', 'member object', 'call function', 'for_statement right'].includes(use);
}

/** Python declares no types, so a variable is taken for an integer unless it is used as something else. */
function listAssigned(nodes: readonly SyntaxNode[], root: SyntaxNode): Variable[] {
  const names = nodes.filter(({ type }) => type === 'identifier');
  const sequences = new Set(names.filter(isSequenceUse).map(({ text }) => text));
  const seen = new Set<string>();
  return names.flatMap((name) => {
    const target = /^(?:tuple_pattern|pattern_list)$/.test(name.parent?.type ?? '') ? name.parent : name;
    const binder = target?.parent;
    const isBound = target?.field === 'left' ? binder?.type !== 'binary' : binder?.type.endsWith('parameters');
    const scope = (binder?.type === 'for_in_clause' ? binder.parent : name.ancestor('function', 'lambda')) ?? root;
    const key = `${scope.start} ${scope.type} ${name.text}`;
    if (!isBound || seen.has(key)) return [];
    seen.add(key);
    const isConstant = /^[A-Z_]{3,}$/.test(name.text);
    return { name, written: '', type: sequences.has(name.text) ? 'object' : 'int', dimensions: 0, scope, isConstant };
  });
}

function categorize(type: string): Category {
  if (INTEGER.test(type)) return 'integer';
  if (REAL.test(type)) return 'real';
  return type === 'auto' || type === 'var' ? 'unknown' : 'other';
}

function combine(categories: readonly Category[]): Category {
  return (['other', 'real', 'unknown'] as const).find((category) => categories.includes(category)) ?? 'integer';
}

export class Variables {
  readonly all: readonly Variable[];
  readonly aliases: ReadonlyMap<string, string>;
  readonly #byName = new Map<string, Variable[]>();
  readonly #indices: ReadonlyMap<Variable, number>;
  readonly #firstUses = new Map<Variable, SyntaxNode>();
  readonly #categories = new Map<SyntaxNode, Category>();

  constructor(
    root: SyntaxNode,
    readonly grammar: Grammar,
  ) {
    const nodes = root.listNodes();
    this.aliases = listAliases(nodes);
    this.all =
      grammar === 'python'
        ? listAssigned(nodes, root)
        : nodes.flatMap((node) => (DECLARING.includes(node.type) ? listDeclared(node, root, this.aliases) : []));
    for (const variable of this.all)
      this.#byName.set(variable.name.text, [...(this.#byName.get(variable.name.text) ?? []), variable]);
    this.#indices = new Map(this.all.map((variable, index) => [variable, index]));
    for (const node of nodes.toReversed()) {
      const variable = node.type === 'identifier' ? this.find(node.text, node) : undefined;
      if (variable && variable.name !== node) this.#firstUses.set(variable, node);
    }
  }

  /** The first mention after its declaration. */
  getFirstUse(variable: Variable): SyntaxNode | undefined {
    return this.#firstUses.get(variable);
  }

  /** The variable that a name means at some place. */
  find(name: string, place: SyntaxNode): Variable | undefined {
    const visible = (this.#byName.get(name) ?? []).filter(({ scope }) => scope.contains(place));
    return visible.toSorted((a, b) => a.scope.start - b.scope.start).at(-1);
  }

  /** The other variables of the same type that are in scope, and were declared near this one and before this use. */
  listAlternatives(use: SyntaxNode): Variable[] {
    const own = this.find(use.text, use);
    const statement = use.ancestor('initialised', 'assignment');
    const before = statement?.type === 'initialised' || this.grammar === 'python' ? (statement ?? use) : use;
    const index = (own && this.#indices.get(own)) ?? 0;
    return this.all
      .slice(Math.max(0, index - NEARBY_VARIABLES), index + NEARBY_VARIABLES)
      .filter(
        (other) =>
          other !== own &&
          other.type === own?.type &&
          other.dimensions === own.dimensions &&
          other.isConstant === own.isConstant &&
          other.name.end <= before.start &&
          this.find(other.name.text, use) === other,
      );
  }

  getCategory(node: SyntaxNode): Category {
    const category = this.#categories.get(node) ?? this.#inferCategory(node);
    this.#categories.set(node, category);
    return category;
  }

  #inferCategory(node: SyntaxNode): Category {
    const combineAll = (nodes: readonly SyntaxNode[] = []): Category => combine(nodes.map((n) => this.getCategory(n)));
    switch (node.type) {
      case 'number':
        return /^(?!0x).*[.e]/i.test(node.text) ? 'real' : 'integer';
      case 'character':
        return 'integer';
      case 'identifier':
      case 'subscript':
        return this.#inferItemCategory(node);
      case 'binary':
      case 'unary': {
        const isTest = /^(?:[<>!=]=|[<>!]|&&|\|\||and|or|not.*|in|is.*)$/.test(node.operator?.text ?? '');
        return isTest ? 'other' : combineAll(node.namedChildren);
      }
      case 'parentheses':
      case 'update':
        return combineAll(node.namedChildren);
      case 'cast': {
        const type = node.child('type')?.text ?? '';
        return categorize(this.aliases.get(type) ?? type);
      }
      case 'call': {
        const name = getCalleeName(node);
        if (TRANSPARENT_FUNCTIONS.test(name) && this.grammar !== 'python')
          return combineAll(node.child('arguments')?.namedChildren);
        if (INTEGER_FUNCTIONS.test(name)) return 'integer';
        return REAL_FUNCTIONS.test(name) ? 'real' : SEQUENCE_FUNCTIONS.test(name) ? 'other' : 'unknown';
      }
      case 'member':
      case 'conditional':
        return 'unknown';
      default:
        return 'other';
    }
  }

  #inferItemCategory(node: SyntaxNode): Category {
    let base = node;
    let subscripts = 0;
    for (; base.type === 'subscript'; subscripts++) base = base.children[0] as SyntaxNode;
    if (/^(?:cout|cin|endl|NULL|EOF|std(?:in|out|err))$/.test(base.text)) return 'other';
    const variable = this.find(base.text, node);
    if (!variable || (subscripts > 0 && this.grammar === 'python') || subscripts > variable.dimensions)
      return 'unknown';
    return subscripts < variable.dimensions ? 'other' : categorize(variable.type);
  }
}
