import {
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  stringify,
  visit,
  type Document,
} from 'yaml';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { quoteToken } from '../../generators/base/tokens.js';
import { MAX } from './limits.js';
import { readText } from './content.js';
import { errorMessage, UsageError } from './errors.js';
import { displayPath } from './paths.js';
import { findNearest, suggest } from './suggest.js';

export const stringSchema = z.string({ error: 'expected some text' });

/** A list, or one string to be split at its spaces. */
export const argumentsSchema = z.union(
  [
    z.array(stringSchema),
    z.pipe(
      z.string(),
      z.transform((text): string[] => text.match(/\S+/g) ?? []),
    ),
  ],
  {
    error: 'expected a list of words',
  },
);

function listKeys(schema: unknown): string[] {
  if (schema instanceof z.ZodMiniOptional || schema instanceof z.ZodMiniNullable) return listKeys(schema.def.innerType);
  return schema instanceof z.ZodMiniObject ? Object.keys(schema.shape) : [];
}

/** A key may also be one level too high, as `time_limit` is beside `limits`. */
function suggestKey(key: string, shape: z.core.$ZodLooseShape): string {
  const known = Object.keys(shape);
  for (const parent of known) {
    const child = findNearest(key, listKeys(shape[parent]));
    if (child === key || (child && !findNearest(key, known))) return `Did you mean "${child}" under "${parent}"?`;
  }
  return suggest(key, known);
}

/** An object that refuses keys it does not know, and suggests the one that was meant. */
export function closedObject<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return undefined;
      const [key = ''] = issue.keys;
      return `unknown key "${key}". ${suggestKey(key, shape)}`;
    },
  });
}

/** Package tools read YAML 1.1, in which "no" and "1e3" must be quoted to stay strings. */
export function toYaml(value: object): string {
  return stringify(value, { version: '1.1', compat: 'core', lineWidth: 0, aliasDuplicateObjects: false });
}

function requireShallow(ancestors: readonly unknown[]): void {
  if (ancestors.filter(isCollection).length >= MAX.nesting)
    throw new Error(`nested deeper than the limit of ${MAX.nesting}`);
}

/** The paths at which the schema expected a string and found something else. */
function findPathsExpectingString(issues: readonly z.core.$ZodIssue[]): PropertyKey[][] {
  return issues.flatMap((issue) => {
    if (issue.code === 'invalid_union')
      return findPathsExpectingString(issue.errors.flat()).map((path) => [...issue.path, ...path]);
    return issue.code === 'invalid_type' && issue.expected === 'string' ? [issue.path] : [];
  });
}

function childOf(parent: unknown, key: PropertyKey): unknown {
  return typeof parent === 'object' && parent !== null ? Reflect.get(parent, key) : undefined;
}

/** A user's YAML file, whose errors are reported by file and line. */
export class YamlFile {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly value: unknown;

  /** `rewrite` may change the text before it is parsed. */
  constructor(
    private readonly path: string,
    rewrite = (text: string): string => text,
  ) {
    const text = rewrite(readText(path, MAX.yamlBytes).replaceAll(/\r\n?/g, '\n'));
    try {
      this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, stringKeys: true });
      visit(this.#document, { Collection: (_key, _node, ancestors) => requireShallow(ancestors) });
      this.value = this.#document.errors.length > 0 ? undefined : (this.#document.toJS() ?? {});
    } catch (error) {
      throw new UsageError(`${displayPath(path)}: ${errorMessage(error)}`);
    }
    const [syntaxError] = this.#document.errors;
    if (!syntaxError) return;
    // The cause is often a character that can't be seen, or a line that was pasted in.
    const line = text.split('\n')[this.#lines.linePos(syntaxError.pos[0]).line - 1]?.replace(/^ +/, '');
    throw this.#errorAtOffset(syntaxError.pos[0], syntaxError.message + (line ? `, at ${quoteToken(line)}` : ''));
  }

  /** Where the schema expects a string, a scalar keeps its source text: `007` is "007", and not 7. */
  parse<Value>(schema: z.ZodMiniType<Value>): Value {
    z.config(english());
    const value = structuredClone(this.value);
    let result = schema.safeParse(value);
    while (!result.success && this.#restoreSourceText(value, findPathsExpectingString(result.error.issues)))
      result = schema.safeParse(value);
    if (result.success) return result.data;
    const { issues } = result.error;
    // A misspelt key is the cause of the missing one, so it is reported first.
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    if (issue?.code === 'unrecognized_keys')
      throw this.errorAt([...issue.path, ...issue.keys.slice(0, 1)], issue.message);
    const keys = issue?.path ?? [];
    throw this.errorAt(keys, `${keys.join('.') || 'the file'}: ${issue?.message.replace('Invalid input: ', '') ?? ''}`);
  }

  errorAt(keys: readonly PropertyKey[], message: string): UsageError {
    return this.#errorAtOffset(this.#locate(keys).offset, message);
  }

  /** Whether YAML read the value's first word as a tag, `!x`, or as an anchor that looks like an operator, `&&`. */
  hasTagOrAnchor(keys: readonly PropertyKey[]): boolean {
    const { node } = this.#locate(keys);
    return isNode(node) && (node.tag !== undefined || (isScalar(node) && node.anchor?.startsWith('&') === true));
  }

  /** The offset is that of the last of the keys that the file has. */
  #locate(keys: readonly PropertyKey[]): { node: unknown; offset: number } {
    let node: unknown = this.#document.contents;
    let offset = 0;
    for (const key of keys) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      node = isSeq(node) && typeof key === 'number' ? node.items[key] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return { node, offset };
  }

  /** Replaces the scalars at these paths in `value` by their text in the file. False if that changed nothing. */
  #restoreSourceText(value: unknown, paths: readonly PropertyKey[][]): boolean {
    const document = this.#document.clone();
    visit(document, {
      Scalar(_key, node) {
        if (node.source) node.value = node.source;
      },
    });
    const asWritten: unknown = document.toJS();
    let hasChanged = false;
    for (const path of paths) {
      const key = path.at(-1);
      const text = path.reduce(childOf, asWritten);
      const parent = path.slice(0, -1).reduce(childOf, value);
      if (key === undefined || typeof text !== 'string' || childOf(parent, key) === text) continue;
      hasChanged = Reflect.set(parent as object, key, text);
    }
    return hasChanged;
  }

  #errorAtOffset(offset: number, message: string): UsageError {
    return new UsageError(`${displayPath(this.path)}:${Math.max(1, this.#lines.linePos(offset).line)}: ${message}`);
  }
}
