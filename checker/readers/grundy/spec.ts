import * as z from 'zod/mini';
import { MAX, MIB } from '../../base/limits.js';
import { argumentsSchema, closedObject, stringSchema, type YamlFile } from '../../base/yaml-file.js';
import { DEFAULT_LIMITS, type Limits } from '../../problem/limits.js';
import { timeFactorSchema } from '../../program/config.js';
import { BUILT_IN_LANGUAGES, findIntendedLanguage } from '../../program/languages.js';
import { GENERATORS } from './generators.js';
import { SUBTASKS } from './subtasks.js';

const FORMAT_VERSION = 1;

/** problem.yaml, as read. */
export interface Spec {
  readonly names: Readonly<Record<string, string>>;
  readonly limits: Limits;
  readonly validatorArguments: readonly string[];
  readonly fileIo: string | undefined;
  readonly generators: z.infer<typeof GENERATORS>;
  readonly subtasks: NonNullable<z.infer<typeof SUBTASKS>> | undefined;
}

export function positiveNumber(max: number, unit: string): z.ZodMiniOptional<z.ZodMiniNumber<number>> {
  const error = `expected a number of ${unit} above 0 and at most ${max}`;
  return z.optional(z.number({ error }).check(z.positive({ error }), z.lte(max, { error })));
}

/** A key that does not affect judging. */
export const ignoredKey = z.optional(z.unknown());

/** These keys are the ICPC package format's. */
export const TITLES = z.nullish(
  z.union([stringSchema, z.record(z.string(), stringSchema)], { error: 'expected a title, or one for each language' }),
);
export const LIMITS = {
  time_limit: positiveNumber(MAX.timeSeconds, 'seconds'),
  memory: positiveNumber(MAX.memoryMib, 'MiB'),
  output: positiveNumber(MAX.testBytes / MIB, 'MiB'),
  compilation_time: positiveNumber(MAX.timeSeconds, 'seconds'),
  compilation_memory: positiveNumber(MAX.memoryMib, 'MiB'),
  validation_time: positiveNumber(MAX.timeSeconds, 'seconds'),
  validation_memory: positiveNumber(MAX.memoryMib, 'MiB'),
};

export function readNames(titles: z.infer<typeof TITLES>): Record<string, string> {
  if (typeof titles === 'string') return { en: titles };
  return Object.fromEntries(Object.entries(titles ?? {}).map(([language, title]) => [language.toLowerCase(), title]));
}

export function mergeLimits(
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
  grundy: ignoredKey,
  name: TITLES,
  limits: z.nullish(closedObject({ ...LIMITS, time_factors: z.nullish(z.record(z.string(), timeFactorSchema)) })),
  output_validator_args: z.nullish(argumentsSchema),
  validator_flags: z.nullish(argumentsSchema),
  file_io: z.nullish(z.string()),
  generators: GENERATORS,
  subtasks: SUBTASKS,
  problem_format_version: ignoredKey,
  uuid: ignoredKey,
  version: ignoredKey,
  credits: ignoredKey,
  source: ignoredKey,
  license: ignoredKey,
  rights_owner: ignoredKey,
  keywords: ignoredKey,
});

/** A language that is not built in may be one that a configuration file adds, so only a likely typo is refused. */
function readTimeFactors(file: YamlFile, factors: Record<string, number> | null | undefined): Partial<Limits> {
  if (!factors) return {};
  const entries = Object.entries(factors).map(([key, factor]) => {
    const name = key.toLowerCase();
    const language = BUILT_IN_LANGUAGES.find((known) => [known.id, known.name.toLowerCase()].includes(name));
    const meant = language ? undefined : findIntendedLanguage(name);
    if (meant)
      throw file.errorAt(['limits', 'time_factors', key], `unknown language "${key}". Did you mean "${meant}"?`);
    return [language?.id ?? name, factor] as const;
  });
  return { timeFactors: Object.fromEntries(entries) };
}

export function readFormatVersion({ value }: YamlFile): unknown {
  return typeof value === 'object' && value !== null && 'grundy' in value ? value.grundy : undefined;
}

/** Beside plain tests, the file need not name the format, and may call the comparison's options as a legacy package does. */
export function readSpec(file: YamlFile, isBesideTests = false): Spec {
  const version = readFormatVersion(file) ?? (isBesideTests ? FORMAT_VERSION : undefined);
  if (version === undefined)
    throw file.errorAt([], `it lacks "grundy: ${FORMAT_VERSION}", which marks a Grundy problem`);
  if (version !== FORMAT_VERSION) {
    throw file.errorAt(['grundy'], `this Grundy reads format ${FORMAT_VERSION}, not ${JSON.stringify(version)}`);
  }
  const { name, limits, output_validator_args, validator_flags, file_io, generators, subtasks } = file.parse(SCHEMA);
  if (validator_flags && (output_validator_args ?? !isBesideTests))
    throw file.errorAt(['validator_flags'], 'here validator_flags is called output_validator_args');
  return {
    names: readNames(name),
    limits: { ...mergeLimits(limits, DEFAULT_LIMITS), ...readTimeFactors(file, limits?.time_factors) },
    validatorArguments: output_validator_args ?? validator_flags ?? [],
    fileIo: file_io ?? undefined,
    generators,
    subtasks: subtasks ?? undefined,
  };
}
