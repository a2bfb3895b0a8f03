/** Tokens that are read from the front, where a macro's expansion is put back. */
export class TokenStream {
  readonly #reversed: string[];
  /** How many of the source's own tokens are left. */
  #own: number;

  constructor(tokens: readonly string[]) {
    this.#reversed = tokens.toReversed();
    this.#own = tokens.length;
  }

  /** Whether the next token comes from a macro. */
  get isExpanding(): boolean {
    return this.#reversed.length > this.#own;
  }

  peek(): string | undefined {
    return this.#reversed.at(-1);
  }

  next(): string | undefined {
    const token = this.#reversed.pop();
    this.#own = Math.min(this.#own, this.#reversed.length);
    return token;
  }

  putBack(tokens: readonly string[]): void {
    for (const token of tokens.toReversed()) this.#reversed.push(token);
  }

  discardExpansion(): void {
    this.#reversed.length = this.#own;
  }

  /** Skips spaces, but not a blank line. */
  skipSpace(): void {
    while (/^[^\S\n]*\n?[^\S\n]*$/.test(this.peek() ?? 'end')) this.next();
  }

  accept(token: string): boolean {
    this.skipSpace();
    return this.peek() === token && this.next() !== undefined;
  }

  /** Reads up to `end` outside any braces, and skips that. */
  readUntil(end: string): string[] {
    const tokens: string[] = [];
    for (let depth = 0, token; (token = this.next()) !== undefined && (token !== end || depth > 0);) {
      depth += Number(token === '{') - Number(token === '}');
      tokens.push(token);
    }
    return tokens;
  }

  /** The contents of a group, or else one token. */
  readArgument(): string[] {
    if (this.accept('{')) return this.readUntil('}');
    return this.peek() === '}' ? [] : [this.next() ?? ''];
  }

  readOptional(): string[] | undefined {
    return this.accept('[') ? this.readUntil(']') : undefined;
  }
}
