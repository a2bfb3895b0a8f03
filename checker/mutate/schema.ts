/**
 * Writes a mutant schema: one source that holds many mutants, so that one build serves them all. The number in the
 * environment variable `SELECTOR` chooses one, and 0 is the original. In a batch, each input starts with that number.
 */
import { JAVA_HARNESS, writePythonSchema } from './harnesses.js';
import type { MutableSource } from './mutate.js';
import { applyEdits, type Mutation } from './mutation.js';
import { findSite, type Site } from './sites.js';
import type { SyntaxNode } from './syntax-tree.js';

export const SELECTOR = 'GRUNDY_MUTANT';

export interface Schema {
  readonly text: string;
  /** The mutant with the number n has index n - 1. */
  readonly mutations: readonly Mutation[];
  /** The mutations to blame for a compile error on each line, from 1. */
  readonly byLine: ReadonlyMap<number, readonly Mutation[]>;
}

/** The assembler names keep these apart from the program's own. The restart shim defines `__wrap_read`. */
const C_HARNESS = `
static unsigned grundy_mutant;
extern char *grundy_getenv(const char *) __asm__("getenv");
extern void grundy_read(signed, void *, __SIZE_TYPE__) __asm__("__wrap_read") __attribute__((__weak__));
__attribute__((__constructor__)) static void grundy_select(void) {
  const char *grundy_digit = grundy_getenv("${SELECTOR}");
  if (!grundy_digit && grundy_read) grundy_read(0, &grundy_mutant, 4);
  while (grundy_digit && *grundy_digit) grundy_mutant = 10 * grundy_mutant + (*grundy_digit++ - '0');
}
`;

interface SiteMutations extends Site {
  readonly mutations: Mutation[];
}

class SchemaWriter {
  readonly mutations: Mutation[] = [];
  readonly byLine = new Map<number, readonly Mutation[]>();
  text = '';
  #line = 1;
  #copied = 0;

  constructor(
    private readonly source: string,
    private readonly sites: ReadonlyMap<SyntaxNode, SiteMutations>,
    private readonly isJava: boolean,
  ) {}

  write(text: string, blamed?: readonly Mutation[]): void {
    const first = this.#line;
    this.text += text;
    this.#line += text.split('\n').length - 1;
    for (let line = first; blamed && line < this.#line; line++) this.byLine.set(line, blamed);
  }

  copyUpTo(end: number): void {
    this.write(this.source.slice(this.#copied, end));
    this.#copied = end;
  }

  /** Writes the source up to the last site within the node. */
  writeSites(node: SyntaxNode): void {
    const site = this.sites.get(node);
    if (site) this.#openSite(site);
    for (const child of node.children) this.writeSites(child);
    if (!site) return;
    this.copyUpTo(node.end);
    this.write({ statement: '\n}', condition: '\n))', value: '\n))' }[site.kind]);
  }

  /** One test of a range guards all the site's mutants, so that the others lose little time here. */
  #openSite({ node, kind, mutations }: SiteMutations): void {
    const first = this.mutations.length + 1;
    const selected = this.isJava ? 'GrundyMutant.NUMBER' : 'grundy_mutant';
    const isInRange = this.isJava
      ? `${selected} >= ${first} && ${selected} < ${first + mutations.length}`
      : `__builtin_expect(${selected} - ${first} < ${mutations.length}, 0)`;
    const truth = kind === 'condition' && !this.isJava ? '!!' : '';
    this.copyUpTo(node.start);
    this.write('\n');
    this.write(kind === 'statement' ? `{ if (${isInRange}) {\n` : `(${isInRange} ? (\n`, mutations);
    for (const [index, mutation] of mutations.entries()) {
      const code = applyEdits(this.source, mutation.edits, node.start, node.end);
      const test = index < mutations.length - 1 ? `${selected} == ${first + index}` : undefined;
      if (kind === 'statement') this.write(test ? `if (${test}) { ${code} } else\n` : `{ ${code} }\n`, [mutation]);
      else this.write(test ? `${test} ? ${truth}(${code}) :\n` : `${truth}(${code})\n`, [mutation]);
      this.mutations.push(mutation);
    }
    this.write(kind === 'statement' ? '} else ' : `) : ${truth}(`);
  }
}

/** Whether a schema can hold the mutation. */
export function fitsSchema({ variables }: MutableSource, mutation: Mutation): boolean {
  return variables.grammar === 'python' || findSite(mutation, variables) !== undefined;
}

/** The mutations must fit a schema. */
export function writeSchema({ root, variables }: MutableSource, mutations: readonly Mutation[]): Schema {
  const { source } = root;
  if (variables.grammar === 'python')
    return { text: writePythonSchema(source, mutations, SELECTOR), mutations, byLine: new Map() };
  const sites = new Map<SyntaxNode, SiteMutations>();
  for (const mutation of mutations) {
    const site = findSite(mutation, variables) as Site;
    const known = sites.get(site.node) ?? { ...site, mutations: [] };
    sites.set(site.node, known);
    known.mutations.push(mutation);
  }
  const isJava = variables.grammar === 'java';
  const writer = new SchemaWriter(source, sites, isJava);
  if (!isJava) {
    // A precompiled header is used only if no code comes before it.
    const isDirective = ({ type }: SyntaxNode): boolean => /^preproc_(?!if)/.test(type);
    writer.copyUpTo(root.children.find((node) => !isDirective(node))?.start ?? source.length);
    writer.write(C_HARNESS);
  }
  writer.writeSites(root);
  writer.copyUpTo(source.length);
  if (isJava) writer.write(JAVA_HARNESS.replace('SELECTOR', SELECTOR));
  return { text: writer.text, mutations: writer.mutations, byLine: writer.byLine };
}
