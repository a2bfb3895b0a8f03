import { statSync } from 'node:fs';
import { isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { KIB, MOST } from './bounds.js';
import { readUserFile } from './content.js';
import { messageOf, UsageError } from './errors.js';
import { reading, shown } from './paths.js';
import { suggest } from './suggest.js';

export const word = z.pipe(z.union([z.string(), z.number()], { error: 'expected some text' }), z.transform(String));

/** A list, or one string to be split at its spaces. */
export const words = z.union(
  [
    z.array(word),
    z.pipe(
      z.string(),
      z.transform((text): string[] => text.match(/\S+/g) ?? []),
    ),
  ],
  {
    error: 'expected a list of words',
  },
);

/** An object that refuses keys it does not know, and suggests the one that was meant. */
export function closedObject<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return undefined;
      const [key = ''] = issue.keys;
      return `unknown key "${key}". ${suggest(key, Object.keys(shape))}`;
    },
  });
}

function requireShallow(above: readonly unknown[]): void {
  if (above.filter(isCollection).length >= MOST.nesting)
    throw new Error(`nested deeper than the limit of ${MOST.nesting}`);
}

/** A YAML file of the user's, whose faults are reported by file and line. */
export class YamlFile {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly value: unknown;

  /** `rewrite` may change the text before it is parsed. */
  constructor(
    private readonly path: string,
    rewrite = (text: string): string => text,
  ) {
    const status = reading(path, () => statSync(path));
    if (!status.isFile()) throw new UsageError(`${shown(path)}: not a file`);
    if (status.size > MOST.yamlBytes) {
      throw new UsageError(`${shown(path)}: larger than the limit of ${MOST.yamlBytes / KIB} KiB for YAML`);
    }
    const bytes = readUserFile(path);
    try {
      this.#document = parseDocument(rewrite(new TextDecoder().decode(bytes).replaceAll(/\r\n?/g, '\n')), {
        lineCounter: this.#lines,
        prettyErrors: false,
      });
      visit(this.#document, { Collection: (_key, _node, above) => requireShallow(above) });
      this.value = this.#document.errors.length > 0 ? undefined : (this.#document.toJS() ?? {});
    } catch (error) {
      throw new UsageError(`${shown(path)}: ${messageOf(error)}`);
    }
    const [broken] = this.#document.errors;
    if (broken) throw this.#errorAtOffset(broken.pos[0], broken.message);
  }

  parse<Value>(schema: z.ZodMiniType<Value>): Value {
    z.config(english());
    const result = schema.safeParse(this.value);
    if (result.success) return result.data;
    const { issues } = result.error;
    // A misspelt key is the cause of the missing one, so it is reported first.
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    if (issue?.code === 'unrecognized_keys')
      throw this.errorAt([...issue.path, ...issue.keys.slice(0, 1)], issue.message);
    const keys = issue?.path ?? [];
    throw this.errorAt(keys, `${keys.join('.') || 'the file'}: ${issue?.message.replace('Invalid input: ', '') ?? ''}`);
  }

  /** A scalar as the file spells it. */
  textAt(keys: readonly string[]): string | undefined {
    const node = this.#document.getIn(keys, true);
    return isScalar(node) ? node.source : undefined;
  }

  errorAt(keys: readonly PropertyKey[], message: string): UsageError {
    let node: unknown = this.#document.contents;
    let offset = 0;
    for (const key of keys) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      if (isNode(pair?.key)) offset = pair.key.range?.[0] ?? offset;
      node = pair?.value;
    }
    return this.#errorAtOffset(offset, message);
  }

  #errorAtOffset(offset: number, message: string): UsageError {
    return new UsageError(`${shown(this.path)}:${Math.max(1, this.#lines.linePos(offset).line)}: ${message}`);
  }
}
