import * as z from 'zod/mini';
import { MAX, MIB } from '../../base/limits.js';
import { argumentsSchema, closedObject, stringSchema, type YamlFile } from '../../base/yaml-file.js';
import { DEFAULT_LIMITS, type Limits } from '../../problem/limits.js';

const FORMAT_VERSION = 1;

/** problem.yaml, as read. */
export interface Spec {
  readonly names: Readonly<Record<string, string>>;
  readonly limits: Limits;
  readonly validatorArguments: readonly string[];
  readonly fileIo: string | undefined;
  /** How many seeds each generator program gets, by its file name. */
  readonly seeds: ReadonlyMap<string, number>;
}

export function amount(most: number, unit: string): z.ZodMiniOptional<z.ZodMiniNumber<number>> {
  const error = `expected a number of ${unit} above 0 and at most ${most}`;
  return z.optional(z.number({ error }).check(z.positive({ error }), z.lte(most, { error })));
}

export const remark = z.optional(z.unknown());

/** These keys are the ICPC package format's. */
export const TITLES = z.nullish(
  z.union([stringSchema, z.record(z.string(), stringSchema)], { error: 'expected a title, or one for each language' }),
);
export const LIMITS = {
  time_limit: amount(MAX.timeSeconds, 'seconds'),
  memory: amount(MAX.memoryMib, 'MiB'),
  output: amount(MAX.testBytes / MIB, 'MiB'),
  compilation_time: amount(MAX.timeSeconds, 'seconds'),
  compilation_memory: amount(MAX.memoryMib, 'MiB'),
  validation_time: amount(MAX.timeSeconds, 'seconds'),
  validation_memory: amount(MAX.memoryMib, 'MiB'),
};

export function namesOf(titles: z.infer<typeof TITLES>): Record<string, string> {
  if (typeof titles === 'string') return { en: titles };
  return Object.fromEntries(Object.entries(titles ?? {}).map(([language, title]) => [language.toLowerCase(), title]));
}

export function limitsOf(
  limits: Partial<Record<keyof typeof LIMITS, number | undefined>> | null | undefined,
  defaults: Limits,
): Limits {
  return {
    ...defaults,
    timeSeconds: limits?.time_limit ?? defaults.timeSeconds,
    memoryMib: limits?.memory ?? defaults.memoryMib,
    outputMib: limits?.output,
    compileSeconds: limits?.compilation_time ?? defaults.compileSeconds,
    compileMemoryMib: limits?.compilation_memory ?? defaults.compileMemoryMib,
    toolSeconds: limits?.validation_time ?? defaults.toolSeconds,
    toolMemoryMib: limits?.validation_memory ?? defaults.toolMemoryMib,
  };
}

const SCHEMA = closedObject({
  grundy: z.unknown(),
  name: TITLES,
  limits: z.nullish(closedObject(LIMITS)),
  output_validator_args: z.nullish(argumentsSchema),
  file_io: z.nullish(z.string()),
  generators: z.nullish(z.record(z.string(), closedObject({ count: z.int().check(z.gte(1), z.lte(MAX.tests)) }))),
  problem_format_version: remark,
  uuid: remark,
  version: remark,
  credits: remark,
  source: remark,
  license: remark,
  rights_owner: remark,
  keywords: remark,
});

export function versionOf({ value }: YamlFile): unknown {
  return typeof value === 'object' && value !== null && 'grundy' in value ? value.grundy : undefined;
}

export function readSpec(file: YamlFile): Spec {
  const version = versionOf(file);
  if (version === undefined)
    throw file.errorAt([], `it lacks "grundy: ${FORMAT_VERSION}", which marks a Grundy problem`);
  if (version !== FORMAT_VERSION) {
    throw file.errorAt(['grundy'], `this Grundy reads format ${FORMAT_VERSION}, not ${JSON.stringify(version)}`);
  }
  const { name, limits, output_validator_args, file_io, generators } = file.parse(SCHEMA);
  return {
    names: namesOf(name),
    limits: limitsOf(limits, DEFAULT_LIMITS),
    validatorArguments: output_validator_args ?? [],
    fileIo: file_io ?? undefined,
    seeds: new Map(Object.entries(generators ?? {}).map(([generator, { count }]) => [generator, count])),
  };
}
