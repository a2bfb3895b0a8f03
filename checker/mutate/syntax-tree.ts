/** Parses a source with tree-sitter, into a plain tree whose node types are the same for every grammar. */
import { createRequire } from 'node:module';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { UsageError } from '../base/errors.js';

/** C is parsed as C++. */
export type Grammar = 'cpp' | 'java' | 'python';

const PACKAGE = '@vscode/tree-sitter-wasm';
const MAX_DEPTH = 1000;
const LOOP_MACRO = /^[ \t]*#[ \t]*define[ \t]+(\w{2,})\([^)]*\)[ \t\\\r\n]*for\b/gm;

/** The grammars' own names for each type that mutation deals with. */
const OWN_TYPES = {
  binary: 'binary_expression binary_operator boolean_operator comparison_operator',
  unary: 'unary_expression unary_operator not_operator',
  update: 'update_expression',
  assignment: 'assignment_expression augmented_assignment',
  conditional: 'conditional_expression ternary_expression',
  call: 'call_expression method_invocation',
  arguments: 'argument_list',
  cast: 'cast_expression',
  parentheses: 'parenthesized_expression',
  subscript: 'subscript_expression array_access',
  member: 'field_expression field_access attribute',
  number: 'number_literal decimal_integer_literal decimal_floating_point_literal integer float',
  character: 'char_literal character_literal',
  string: 'string_literal concatenated_string raw_string_literal',
  block: 'compound_statement constructor_body',
  function: 'function_definition method_declaration constructor_declaration',
  lambda: 'lambda_expression',
  declaration: 'local_variable_declaration field_declaration',
  parameter: 'parameter_declaration formal_parameter',
  initialised: 'init_declarator variable_declarator',
  comment: 'line_comment block_comment',
};
const SHARED_TYPES = new Map(
  Object.entries(OWN_TYPES).flatMap(([shared, own]) => own.split(' ').map((name) => [name, shared] as const)),
);

export class SyntaxNode {
  /** Without comments. */
  readonly children: SyntaxNode[] = [];

  constructor(
    readonly type: string,
    /** Its role in its parent, such as `condition`. */
    readonly field: string | undefined,
    readonly parent: SyntaxNode | undefined,
    readonly start: number,
    readonly end: number,
    /** False for keywords and punctuation. */
    readonly isNamed: boolean,
    /** It has a syntax error, as an unusual macro may give it. */
    readonly isBroken: boolean,
    readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get namedChildren(): SyntaxNode[] {
    return this.children.filter(({ isNamed }) => isNamed);
  }

  /** The first keyword or symbol among its children. */
  get operator(): SyntaxNode | undefined {
    return this.children.find(({ isNamed }) => !isNamed);
  }

  child(...fields: string[]): SyntaxNode | undefined {
    return this.children.find(({ field }) => field !== undefined && fields.includes(field));
  }

  /** The nearest ancestor that has one of the types. */
  ancestor(...types: string[]): SyntaxNode | undefined {
    return this.parent && types.includes(this.parent.type) ? this.parent : this.parent?.ancestor(...types);
  }

  contains({ start, end }: Pick<SyntaxNode, 'start' | 'end'>): boolean {
    return this.start <= start && end <= this.end;
  }

  /** Itself and all below it, in the order of the source, without the subtrees that `isSkipped` holds for. */
  listNodes(isSkipped?: (node: SyntaxNode) => boolean, found: SyntaxNode[] = []): SyntaxNode[] {
    if (isSkipped?.(this)) return found;
    found.push(this);
    for (const child of this.children) child.listNodes(isSkipped, found);
    return found;
  }
}

function copyNode(
  cursor: TreeSitter.TreeCursor,
  source: string,
  parent: SyntaxNode | undefined,
  depth = 0,
): SyntaxNode {
  if (depth > MAX_DEPTH) throw new UsageError(`it is nested more than ${MAX_DEPTH} deep`);
  const { type, startIndex, endIndex, isNamed, hasError } = cursor.currentNode;
  const isMacro = type === 'if_statement' && !/^if\b/.test(source.slice(startIndex, startIndex + 3));
  const shared = isMacro ? 'loop_macro_statement' : isNamed ? (SHARED_TYPES.get(type) ?? type) : 'token';
  const field = cursor.currentFieldName ?? undefined;
  const node = new SyntaxNode(shared, field, parent, startIndex, endIndex, isNamed, hasError, source);
  if (!cursor.gotoFirstChild()) return node;
  do {
    const child = copyNode(cursor, source, node, depth + 1);
    if (child.type !== 'comment') node.children.push(child);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

const parsers = new Map<Grammar, Promise<TreeSitter.Parser>>();
let runtime: Promise<void> | undefined;

async function loadParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  const require = createRequire(import.meta.url);
  const { Parser, Language } = require(PACKAGE) as typeof TreeSitter;
  await (runtime ??= Parser.init());
  return new Parser().setLanguage(await Language.load(require.resolve(`${PACKAGE}/wasm/tree-sitter-${grammar}.wasm`)));
}

/** No grammar knows `rep(i, n) sum += i;`. With `if` in place of the macro's name, it parses into the same parts. */
function hideLoopMacros(source: string): string {
  const names = new Set(Array.from(source.matchAll(LOOP_MACRO), ([, name]) => name));
  return source.replaceAll(/^[ \t]*#.*|\w+/gm, (word) => (names.has(word) ? 'if'.padEnd(word.length) : word));
}

export async function parseSource(source: string, grammar: Grammar): Promise<SyntaxNode> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(grammar === 'cpp' ? hideLoopMacros(source) : source) as TreeSitter.Tree;
  const cursor = tree.walk();
  try {
    return copyNode(cursor, source, undefined);
  } finally {
    cursor.delete();
    tree.delete();
  }
}
