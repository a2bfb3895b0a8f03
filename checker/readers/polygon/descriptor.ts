/** problem.xml, as a tree of elements. */
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { FLOAT } from '../../../generators/base/tokens.js';
import { MAX } from '../../base/limits.js';
import { readText } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { isWithin, displayPath } from '../../base/paths.js';

export class Element {
  readonly #children = new Map<string, Element[]>();
  #text = '';

  private constructor(
    private readonly attributes: Readonly<Record<string, string>>,
    readonly file: string,
  ) {}

  static read(path: string): Element {
    const top = new Element({}, path);
    const parser = new SaxesParser();
    const open = new Array<Element>();
    const current = (): Element => open.at(-1) ?? top;
    parser.on('error', ({ message }) => {
      throw new UsageError(`${displayPath(path)}:${message}`);
    });
    // It could declare entities or defaults that the parser does not apply, and Polygon writes none.
    parser.on('doctype', () => parser.fail('a DOCTYPE is not allowed'));
    parser.on('opentag', ({ name, attributes }) => {
      const element = new Element(attributes, path);
      const siblings = current().#children.get(name) ?? [];
      siblings.push(element);
      current().#children.set(name, siblings);
      if (open.push(element) > MAX.nesting) parser.fail(`nested deeper than the limit of ${MAX.nesting}`);
    });
    parser.on('closetag', () => open.pop());
    for (const event of ['text', 'cdata'] as const) parser.on(event, (text) => (current().#text += text));
    parser.write(readText(path, MAX.xmlBytes).trimStart()).close();
    const problem = top.first('problem');
    if (!problem) throw top.error('it has no <problem>, so it is not a Polygon package');
    return problem;
  }

  /** The elements at these names below this one. */
  all(name: string, ...rest: string[]): Element[] {
    const children = this.#children.get(name) ?? [];
    const [next, ...deeper] = rest;
    return next === undefined ? children : children.flatMap((child) => child.all(next, ...deeper));
  }

  first(name: string, ...rest: string[]): Element | undefined {
    return this.all(name, ...rest)[0];
  }

  /** An attribute by `@name`, or a child's text. An empty one counts as missing. */
  get(name: string): string | undefined {
    const value = (
      name.startsWith('@') ? this.attributes[name.slice(1)] : this.all(name).map((child) => child.#text)[0]
    )?.trim();
    return value === '' ? undefined : value;
  }

  require(name: string): string {
    const value = this.get(name);
    if (value === undefined)
      throw this.error(`${name.startsWith('@') ? `an attribute ${name.slice(1)}` : `<${name}>`} is missing`);
    return value;
  }

  number(name: string, fallback?: number): number {
    const text = this.get(name) ?? String(fallback ?? this.require(name));
    if (!FLOAT.test(text) || !(Number(text) >= 0 && Number(text) < Infinity))
      throw this.error(`${name.replace('@', '')} must be a number of 0 or more, not "${text}"`);
    return Number(text);
  }

  /** A path of the package's, made absolute. `%02d` in it stands for `index`. */
  path(name: string, index = 0): string {
    const folder = join(this.file, '..');
    const relative = this.require(name).replace(/%0?(\d?)d/, (_, width: string) =>
      String(index).padStart(Number(width), '0'),
    );
    const path = join(folder, relative.replaceAll('\\', '/'));
    if (!isWithin(folder, path)) throw this.error(`the path ${relative} leads out of the package`);
    return path;
  }

  error(message: string): UsageError {
    return new UsageError(`${displayPath(this.file)}: ${message}`);
  }
}
