/** Converts the keys of problem.yaml that do not affect judging to each version of the format. */
import * as z from 'zod/mini';
import { stringSchema, argumentsSchema, type YamlFile } from '../base/yaml-file.js';
import type { PackageFormat } from './formats.js';

const nameSchema = z.union([stringSchema, z.looseObject({ name: stringSchema, url: z.optional(z.string()) })]);
const namesSchema = z.union([nameSchema, z.array(nameSchema)], { error: 'expected a name, or a list of names' });
const optionalString = z.optional(stringSchema);

const SCHEMA = z.object({
  uuid: optionalString,
  version: optionalString,
  license: optionalString,
  rights_owner: optionalString,
  author: optionalString,
  source_url: optionalString,
  embargo_until: z.optional(z.unknown()),
  credits: z.optional(z.union([stringSchema, z.looseObject({ authors: z.optional(namesSchema) })])),
  source: z.optional(namesSchema),
  keywords: z.optional(argumentsSchema),
});

type Credits = Partial<z.infer<typeof SCHEMA>>;

function joinNames(value: z.infer<typeof namesSchema> | undefined, separator: string): string | undefined {
  const names = [value ?? []].flat().map((entry) => (typeof entry === 'string' ? entry : entry.name));
  return names.join(separator) || undefined;
}

function toLegacyKeys({ uuid, license, rights_owner, author, credits, source, source_url, keywords }: Credits): object {
  const [first] = [source].flat();
  return {
    uuid,
    license,
    rights_owner,
    author: author ?? joinNames(typeof credits === 'string' ? credits : credits?.authors, ', '),
    source: joinNames(source, '; '),
    source_url: source_url ?? (typeof first === 'object' ? first.url : undefined),
    keywords: keywords?.map((keyword) => keyword.replaceAll(/\s+/g, '-')).join(' '),
  };
}

function toCurrentKeys({ author, source_url: url, ...keys }: Credits): object {
  return {
    ...keys,
    ...(author !== undefined && { credits: { authors: author.split(/\s*,\s*(?:and\s+)?|\s+and\s+/) } }),
    ...(url !== undefined && { source: { name: keys.source, url } }),
  };
}

export function readCredits(file: YamlFile | undefined, format: PackageFormat): { readonly uuid?: string | undefined } {
  const keys = file?.parse(SCHEMA) ?? {};
  return format === 'legacy' ? toLegacyKeys(keys) : toCurrentKeys(keys);
}
