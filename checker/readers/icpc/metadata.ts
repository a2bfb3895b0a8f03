/** problem.yaml in every version of the ICPC package format. */
import * as z from 'zod/mini';
import { UsageError } from '../../base/errors.js';
import { KIB, MAX, MIB } from '../../base/limits.js';
import { displayPath } from '../../base/paths.js';
import { argumentsSchema, closedObject, stringSchema, type YamlFile } from '../../base/yaml-file.js';
import type { Limits, Timing } from '../../problem/limits.js';
import { createUnsupportedError } from '../common/unsupported.js';
import { positiveNumber, LIMITS, mergeLimits, readNames, ignoredKey, TITLES } from '../grundy/spec.js';
import type { DomjudgeSettings } from './domjudge.js';

const VERSIONS = ['legacy', 'legacy-icpc', '2023-07-draft', '2023-07', '2025-09-draft', '2025-09'];
const TYPES = ['pass-fail', 'scoring', 'interactive', 'multi-pass', 'submit-answer'];
const VALIDATIONS = ['default', 'custom', 'score', 'interactive', 'multi-pass'];
const MAX_PASSES = 1000;

const USUAL_LIMITS: Limits = {
  // It holds only while the real one is being derived.
  timeSeconds: 60,
  memoryMib: 2048,
  compileSeconds: 60,
  compileMemoryMib: 2048,
  toolSeconds: 60,
  toolMemoryMib: 2048,
};

const wordsFrom = (known: readonly string[]): z.ZodMiniType<string[] | null | undefined> =>
  z.nullish(z.pipe(argumentsSchema, z.array(z.enum(known))));
const factor = z.optional(z.number().check(z.gte(1)));

const SCHEMA = closedObject({
  problem_format_version: z.nullish(z.enum(VERSIONS)),
  type: wordsFrom(TYPES),
  name: TITLES,
  limits: z.nullish(
    closedObject({
      ...LIMITS,
      time_multiplier: factor,
      time_safety_margin: factor,
      time_multipliers: z.nullish(closedObject({ ac_to_time_limit: factor, time_limit_to_tle: factor })),
      time_resolution: positiveNumber(MAX.timeSeconds, 'seconds'),
      code: positiveNumber(MAX.siblingBytes / KIB, 'KiB'),
      validation_output: positiveNumber(MAX.testBytes / MIB, 'MiB'),
      validation_passes: z.optional(z.int().check(z.gte(2), z.lte(MAX_PASSES))),
    }),
  ),
  validation: wordsFrom(VALIDATIONS),
  validator_flags: z.nullish(argumentsSchema),
  grading: z.nullish(
    closedObject({ objective: z.optional(z.enum(['min', 'max'])), show_test_data_groups: ignoredKey }),
  ),
  languages: z.nullish(argumentsSchema),
  allow_file_writing: z.nullish(z.boolean()),
  constants: z.nullish(z.record(z.string(), z.union([stringSchema, z.record(z.string(), stringSchema)]))),
  uuid: ignoredKey,
  version: ignoredKey,
  author: ignoredKey,
  credits: ignoredKey,
  source: ignoredKey,
  source_url: ignoredKey,
  license: ignoredKey,
  rights_owner: ignoredKey,
  embargo_until: ignoredKey,
  keywords: ignoredKey,
});

type Keys = Partial<z.infer<typeof SCHEMA>>;

export interface Metadata {
  readonly isLegacy: boolean;
  readonly hasValidator: boolean;
  readonly names: Record<string, string>;
  /** The words of `type` and `validation`. */
  readonly traits: ReadonlySet<string>;
  readonly limits: Limits;
  readonly timing: Timing;
  readonly maxPasses: number | undefined;
  readonly checkArguments: readonly string[];
  readonly languages: readonly string[] | undefined;
  readonly mayWriteFiles: boolean;
  readonly constants: Record<string, string>;
}

function readConstants({ constants }: Keys): Record<string, string> {
  return Object.fromEntries(
    Object.entries(constants ?? {}).flatMap(([name, given]): [string, string][] => {
      const variants = typeof given === 'string' ? { value: given } : given;
      const named = Object.entries(variants).map(([key, text]): [string, string] => [`${name}.${key}`, text]);
      return [[name, variants.value ?? ''], ...named];
    }),
  );
}

export function readMetadata(
  folder: string,
  file: YamlFile | undefined,
  domjudge: DomjudgeSettings,
  hasValidator: boolean,
): Metadata {
  const keys: Keys = file?.parse(SCHEMA) ?? {};
  const { limits, languages } = keys;
  const isLegacy = (keys.problem_format_version ?? 'legacy').startsWith('legacy');
  const traits = new Set([...(keys.type ?? []), ...(keys.validation ?? []), ...domjudge.traits]);
  if (traits.has('submit-answer')) throw createUnsupportedError(folder, 'the type submit-answer');
  if (keys.grading?.objective === 'min') throw createUnsupportedError(folder, 'grading with "objective: min"');
  if (traits.has('pass-fail') && traits.has('scoring'))
    throw new UsageError(`${displayPath(folder)}: its type is both pass-fail and scoring`);
  const timeSeconds = limits?.time_limit ?? domjudge.seconds;
  return {
    isLegacy,
    hasValidator,
    names: readNames(keys.name ?? domjudge.name),
    traits,
    limits: {
      ...mergeLimits({ ...limits, time_limit: timeSeconds }, USUAL_LIMITS),
      countsStderr: keys.problem_format_version?.startsWith('2025-09') === true,
      codeKib: limits?.code,
      toolOutputMib: limits?.validation_output,
    },
    timing: {
      isDerived: timeSeconds === undefined,
      multiplier: limits?.time_multipliers?.ac_to_time_limit ?? limits?.time_multiplier ?? (isLegacy ? 5 : 2),
      margin: limits?.time_multipliers?.time_limit_to_tle ?? limits?.time_safety_margin ?? (isLegacy ? 2 : 1.5),
      resolution: limits?.time_resolution ?? 1,
    },
    maxPasses: traits.has('multi-pass') ? (limits?.validation_passes ?? 2) : undefined,
    checkArguments: keys.validator_flags ?? domjudge.checkArguments ?? [],
    languages: !languages || languages.includes('all') ? undefined : languages,
    mayWriteFiles: keys.allow_file_writing === true,
    constants: readConstants(keys),
  };
}
