/** problem.xml, as a tree of elements. */
import { join } from 'node:path';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { FLOAT } from '../../../generators/tokens.js';
import { MIB, MOST } from '../../bounds.js';
import { messageOf, UsageError } from '../../errors.js';
import { isWithin, shown, statusOf } from '../../paths.js';
import { readText } from '../texts.js';

type Parsed = Readonly<Record<string, unknown>>;

export class Element {
  private constructor(
    private readonly parsed: Parsed,
    readonly file: string,
  ) {}

  static read(path: string): Element {
    const fault = (message: string): Error => new UsageError(`${shown(path)}: ${message}`);
    if ((statusOf(path)?.size ?? 0) > MOST.xmlBytes)
      throw fault(`larger than the limit of ${MOST.xmlBytes / MIB} MiB for XML`);
    const text = readText(path).trimStart();
    // Entities of its own could make a small file huge, and Polygon declares none.
    if (text.includes('<!DOCTYPE')) throw fault('a DOCTYPE is not allowed');
    const parser = new XMLParser({
      ...{ ignoreAttributes: false, attributeNamePrefix: '@', parseTagValue: false, alwaysCreateTextNode: true },
      ...{
        maxNestedTags: MOST.nesting,
        htmlEntities: true,
        isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
      },
    });
    const checked = XMLValidator.validate(text);
    if (checked !== true) throw fault(`line ${checked.err.line}: ${checked.err.msg}`);
    let problem: Element | undefined;
    try {
      problem = new Element(parser.parse(text) as Parsed, path).first('problem');
    } catch (error) {
      throw fault(messageOf(error).replace('Maximum nested tags exceeded', `nested deeper than the limit of ${MOST.nesting}`));
    }
    if (!problem) throw fault('it has no <problem>, so it is not a Polygon package');
    return problem;
  }

  /** The elements at these names below this one. */
  all(name: string, ...rest: string[]): Element[] {
    const children = ((this.parsed[name] ?? []) as Parsed[]).map((child) => new Element(child, this.file));
    const [next, ...deeper] = rest;
    return next === undefined ? children : children.flatMap((child) => child.all(next, ...deeper));
  }

  first(name: string, ...rest: string[]): Element | undefined {
    return this.all(name, ...rest)[0];
  }

  /** An attribute by `@name`, or a child's text. An empty one counts as missing. */
  get(name: string): string | undefined {
    const value = name.startsWith('@') ? this.parsed[name] : this.first(name)?.parsed['#text'];
    return typeof value === 'string' && value !== '' ? value : undefined;
  }

  need(name: string): string {
    const value = this.get(name);
    if (value === undefined)
      throw this.error(`${name.startsWith('@') ? `an attribute ${name.slice(1)}` : `<${name}>`} is missing`);
    return value;
  }

  number(name: string, fallback?: number): number {
    const text = this.get(name) ?? String(fallback ?? this.need(name));
    if (!FLOAT.test(text) || !(Number(text) >= 0 && Number(text) < Infinity))
      throw this.error(`${name.replace('@', '')} must be a number of 0 or more, not "${text}"`);
    return Number(text);
  }

  /** A path of the package's, made absolute. `%02d` in it stands for `index`. */
  path(name: string, index = 0): string {
    const folder = join(this.file, '..');
    const relative = this.need(name).replace(/%0?(\d?)d/, (_, width: string) =>
      String(index).padStart(Number(width), '0'),
    );
    const path = join(folder, relative.replaceAll('\\', '/'));
    if (!isWithin(folder, path)) throw this.error(`the path ${relative} leads out of the package`);
    return path;
  }

  error(message: string): UsageError {
    return new UsageError(`${shown(this.file)}: ${message}`);
  }
}
