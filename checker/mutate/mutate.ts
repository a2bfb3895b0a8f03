/** Lists the mistakes that people could make in a source. */
import { mutateDeclaration } from './declarations.js';
import { applyEdits, type Mutation } from './mutation.js';
import { mutateOperator } from './operators.js';
import { mutateStatement } from './statements.js';
import { type Grammar, parseSource, type SyntaxNode } from './syntax-tree.js';
import { mutateValue } from './values.js';
import { getCalleeName, Variables } from './variables.js';

/** A program that misreads its input fails on every test, and one without its assertions on none. */
const READING_OR_CHECKING =
  /^(?:f?scanf|f?gets|getline|getchar|freopen|assert|fflush|exit|input|fprintf)$|sync_with_stdio|\.tie$|setrecursionlimit|stdin|System\.e(?:rr|xit)|\.(?:next|read)\w*$/;
/** Mutants are compared by their changed lines, and a long line is cut at multiples of this. */
const BLOCK = 1024;
const STREAM_STATEMENT = /^(?:std::)?(?:cin|cerr)\b/;
const IGNORED_TYPES =
  /^(?:preproc_(?:if|ifdef|function_def|include)|template_(?:argument|parameter)_list|switch_label|enum_\w+|static_assert_declaration|assert_statement|import_\w+|decorator|annotation|sizeof_expression|string|lambda_capture_specifier)$/;

function getFunctionName(node: SyntaxNode): SyntaxNode | undefined {
  return node.child('name') ?? node.child('declarator')?.child('declarator');
}

/** Contestants paste in whole libraries. Methods are left out of this, since libraries call them. */
function isUnusedFunction(node: SyntaxNode, uses: ReadonlyMap<string, number>): boolean {
  const name = node.type === 'function' ? getFunctionName(node) : undefined;
  const isMethod = node.ancestor('class_body', 'class_definition') && !/^(?:\w+\s+)*static\b/.test(node.text);
  // A macro from a header may look like a function within a block.
  if (name?.type !== 'identifier' || isMethod || node.ancestor('block')) return false;
  return name.text !== 'main' && uses.get(name.text) === 1;
}

function isIgnored(node: SyntaxNode): boolean {
  if (IGNORED_TYPES.test(node.type) || (node.parent?.type === 'case_statement' && node.field === 'value')) return true;
  if (node.type === 'function') return /^[^({]*\bconstexpr\b/.test(node.text);
  if (node.type === 'if_statement') return /^if\s+(?:constexpr|__name__)\b/.test(node.text) && node.text.length < 60;
  if (node.type === 'return_statement')
    return node.parent?.parent?.type === 'function' && /^return\s+0;$/.test(node.text);
  const call = node.type === 'expression_statement' ? node.children[0] : node;
  return call?.type === 'call'
    ? READING_OR_CHECKING.test(getCalleeName(call))
    : node.type === 'expression_statement' && STREAM_STATEMENT.test(node.text);
}

/** An array's size has mutations of its own, and an exit status means nothing to the answer. */
function isMutableValue(node: SyntaxNode): boolean {
  const statement = node.ancestor('return_statement');
  const owner = statement?.ancestor('function', 'lambda');
  const isExitStatus =
    owner !== undefined && getFunctionName(owner)?.text === 'main' && statement?.children[1] === node;
  const isLoopVariable =
    node.ancestor('condition_clause')?.parent?.type === 'loop_macro_statement' &&
    node.source[node.start - 1] === '(' &&
    node.parent?.type === 'comma_expression';
  return !isExitStatus && !isLoopVariable && !node.ancestor('array_declarator', 'parameter_list', 'parameters');
}

export interface MutableSource {
  readonly root: SyntaxNode;
  readonly variables: Variables;
}

export async function parseMutable(text: string, grammar: Grammar): Promise<MutableSource> {
  const root = await parseSource(text, grammar);
  return { root, variables: new Variables(root, grammar) };
}

/** Each gives a different program. The likeliest come first. */
export function listMutations({ root, variables }: MutableSource): Mutation[] {
  const { source } = root;
  const uses = new Map<string, number>();
  for (const word of source.match(/\w+/g) ?? []) uses.set(word, (uses.get(word) ?? 0) + 1);
  const all = root
    .listNodes((node) => isIgnored(node) || isUnusedFunction(node, uses))
    .flatMap((node) => [
      ...mutateDeclaration(node, root, variables),
      ...mutateStatement(node, variables),
      ...(isMutableValue(node) && !node.isBroken
        ? [...mutateOperator(node, variables), ...mutateValue(node, variables)]
        : []),
    ]);
  // A constant that is an array's size gets no other mutants, each of which would need a build of its own.
  const sizes = new Set(all.flatMap(({ mistake, edits }) => (mistake === 'array' ? edits[0].start : [])));
  const seen = new Set<string>();
  return all
    .filter(({ mistake, edits }) => mistake === 'array' || !sizes.has(edits[0].start))
    .sort((a, b) => b.weight - a.weight)
    .filter(({ edits: [edit] }) => {
      const from = edit.start - (edit.start % BLOCK);
      const start = from + source.slice(from, edit.start).lastIndexOf('\n') + 1;
      const last = edit.end - (edit.end % BLOCK) + BLOCK;
      const end = edit.end + source.slice(edit.end, last).search(/\n|$/);
      const key = `${start} ${applyEdits(source, [edit], start, end).replaceAll(/\s+/g, '')}`;
      const isNew = !seen.has(key);
      seen.add(key);
      return isNew && edit.text !== source.slice(edit.start, edit.end);
    });
}
