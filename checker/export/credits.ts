/** The keys of problem.yaml that do not affect judging, in the spelling of each format. */
import * as z from 'zod/mini';
import { stringSchema, argumentsSchema, type YamlFile } from '../base/yaml-file.js';
import type { PackageFormat } from './formats.js';

const named = z.union([stringSchema, z.looseObject({ name: stringSchema, url: z.optional(z.string()) })]);
const several = z.union([named, z.array(named)], { error: 'expected a name, or a list of names' });
const text = z.optional(stringSchema);

const SCHEMA = z.object({
  ...{ uuid: text, version: text, license: text, rights_owner: text, author: text, source_url: text },
  embargo_until: z.optional(z.unknown()),
  credits: z.optional(z.union([stringSchema, z.looseObject({ authors: z.optional(several) })])),
  source: z.optional(several),
  keywords: z.optional(argumentsSchema),
});

type Credits = Partial<z.infer<typeof SCHEMA>>;

function namesIn(value: z.infer<typeof several> | undefined, separator: string): string | undefined {
  const names = [value ?? []].flat().map((one) => (typeof one === 'string' ? one : one.name));
  return names.join(separator) || undefined;
}

function legacy({ uuid, license, rights_owner, author, credits, source, source_url, keywords }: Credits): object {
  const [first] = [source].flat();
  return {
    ...{ uuid, license, rights_owner },
    author: author ?? namesIn(typeof credits === 'string' ? credits : credits?.authors, ', '),
    source: namesIn(source, '; '),
    source_url: source_url ?? (typeof first === 'object' ? first.url : undefined),
    keywords: keywords?.map((keyword) => keyword.replaceAll(/\s+/g, '-')).join(' '),
  };
}

function current({ author, source_url: url, ...keys }: Credits): object {
  return {
    ...keys,
    ...(author !== undefined && { credits: { authors: author.split(/\s*,\s*(?:and\s+)?|\s+and\s+/) } }),
    ...(url !== undefined && { source: { name: keys.source, url } }),
  };
}

export function creditsOf(file: YamlFile | undefined, format: PackageFormat): { readonly uuid?: string | undefined } {
  const keys = file?.parse(SCHEMA) ?? {};
  return format === 'legacy' ? legacy(keys) : current(keys);
}
