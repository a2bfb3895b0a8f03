import type { Macro, Node } from '@unified-latex/unified-latex-types';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';

/** Keeps the search for a closing bracket short. */
const MAX_OPTION_NODES = 200;

export function isMacro(node: Node | undefined, ...names: string[]): node is Macro {
  return node?.type === 'macro' && names.includes(node.content);
}

export function isString(node: Node | undefined, content: string): boolean {
  return node?.type === 'string' && node.content === content;
}

export function split(nodes: readonly Node[], isSeparator: (node: Node) => boolean): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes) {
    if (isSeparator(node)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts;
}

/** The source of a name, a URL or a list of options. */
export function toRawText(nodes: readonly Node[] = []): string {
  return printRaw([...nodes])
    .replaceAll(/\\([%$#&_~])/g, '$1')
    .trim();
}

/** The value of `key` in options such as `width=3cm, label={(a)}`. */
export function findOption(options: readonly Node[] | undefined, key: string): Node[] | undefined {
  for (const option of split(options ?? [], (node) => isString(node, ','))) {
    const equals = option.findIndex((node) => isString(node, '='));
    if (equals > 0 && toRawText(option.slice(0, equals)) === key) return option.slice(equals + 1);
  }
  return undefined;
}

/** Walks over sibling nodes, from which each command takes its own arguments. */
export class Cursor {
  #at = 0;

  constructor(private readonly nodes: readonly Node[]) {}

  peek(): Node | undefined {
    return this.nodes[this.#at];
  }

  next(): Node | undefined {
    return this.nodes[this.#at++];
  }

  skipSpace(): void {
    while (this.peek()?.type === 'whitespace') this.#at++;
  }

  /** Skips this character, and any space before it, if it comes next. */
  accept(character: string): boolean {
    const start = this.#at;
    this.skipSpace();
    if (isString(this.next(), character)) return true;
    this.#at = start;
    return false;
  }

  readWhile(isWanted: (node: Node) => boolean): Node[] {
    const start = this.#at;
    for (let node; (node = this.peek()) && isWanted(node);) this.#at++;
    return this.nodes.slice(start, this.#at);
  }

  readRest(): Node[] {
    return this.readWhile(() => true);
  }

  readOptional(open = '[', close = ']'): Node[] | undefined {
    const start = this.#at;
    if (!this.accept(open)) return undefined;
    const content = this.readWhile(
      (node) => !isString(node, close) && node.type !== 'parbreak' && this.#at - start < MAX_OPTION_NODES,
    );
    if (isString(this.next(), close)) return content;
    this.#at = start;
    return undefined;
  }

  readArgument(): Node[] {
    this.skipSpace();
    const node = this.next();
    if (node === undefined) return [];
    return node.type === 'group' ? node.content : [node];
  }

  readRawArgument(): string {
    return toRawText(this.readArgument());
  }

  /** Skips what `signature` lists: `s` for a star, `o` and `p` for options in brackets and parentheses, `m` for an argument. */
  skip(signature: string): this {
    for (const kind of signature) {
      if (kind === 's') this.accept('*');
      else if (kind === 'o') this.readOptional();
      else if (kind === 'p') this.readOptional('(', ')');
      else this.readArgument();
    }
    return this;
  }

  /** Skips the star and the length of `\\*[2mm]`, but not text that merely starts with those characters. */
  skipBreakOptions(): void {
    if (isString(this.peek(), '*')) this.#at++;
    const start = this.#at;
    if (!/^(?:\d|-?[\d.]*\s*(?:pt|[cme]m|ex|in|\\\w+))$/.test(toRawText(this.readOptional()))) this.#at = start;
  }

  /** Skips a length without braces, as in `\vskip 2 mm` or `\parindent=0pt`. */
  skipLength(): void {
    this.accept('=');
    this.skipSpace();
    const number = toRawText(this.readWhile((node) => node.type === 'string' && /^[-+.,\d]/.test(node.content)));
    if (!/\d$/.test(number)) return;
    this.skipSpace();
    if (/^(?:pt|[cme]m|ex|in|\\\w+(?:skip|width))$/.test(toRawText(this.nodes.slice(this.#at, this.#at + 1))))
      this.#at++;
  }
}
