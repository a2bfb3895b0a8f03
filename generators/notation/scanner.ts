const TOKEN = /\s*?(\n|\d+(?:\.\d+)?(?:[eE]\d+)?|[\p{L}_][\p{L}\d_]*|"[^"]*"|\.\.|<=|\S|$)/uy;
const LONGEST = 4096;
const DEEPEST = 32;

/** A mistake in the notation. Its message shows the line, with a caret under the place. */
export class NotationError extends Error {
  override readonly name = 'NotationError';

  constructor(reason: string, text: string, at: number) {
    const before = text.slice(0, at).split('\n').at(-1) ?? '';
    const line = before + (text.slice(at).split('\n')[0] ?? '');
    super(`${reason}\n  ${line.replaceAll('\t', ' ')}\n  ${' '.repeat(Array.from(before).length)}^`);
  }
}

/** The notation's tokens, one at a time. The end is the empty token. */
export class Scanner {
  token = '';
  /** Where the token starts. */
  at = 0;
  #depth = 0;

  constructor(private readonly text: string) {
    if (text.length > LONGEST) throw new NotationError(`longer than the limit of ${LONGEST} characters`, '', 0);
    this.take();
  }

  take(): string {
    const taken = this.token;
    TOKEN.lastIndex = this.at + taken.length;
    this.token = TOKEN.exec(this.text)?.[1] ?? '';
    this.at = TOKEN.lastIndex - this.token.length;
    return taken;
  }

  /** The token after this one. */
  peek(): string {
    TOKEN.lastIndex = this.at + this.token.length;
    return TOKEN.exec(this.text)?.[1] ?? '';
  }

  skip(token: string): boolean {
    return this.token === token && this.take() === token;
  }

  need(token: string, example = ''): void {
    if (!this.skip(token)) this.expected(`"${token}"${example && `, as in ${example}`}`);
  }

  get isName(): boolean {
    return /^[\p{L}_]/u.test(this.token);
  }

  nested<Value>(parse: () => Value): Value {
    if (++this.#depth > DEEPEST) this.fail(`nested more than ${DEEPEST} deep`);
    const value = parse();
    this.#depth--;
    return value;
  }

  expected(what: string): never {
    this.fail(`expected ${what}, found ${this.token === '' ? 'the end' : JSON.stringify(this.token)}`);
  }

  fail(reason: string, at = this.at): never {
    throw new NotationError(reason, this.text, at);
  }
}
