/** Hydro's config.yaml. */
import * as z from 'zod/mini';
import { MAX } from '../../base/limits.js';
import { closedObject, stringSchema, YamlFile } from '../../base/yaml-file.js';
import { createUnsupportedError } from '../common/unsupported.js';
import { ignoredKey } from '../grundy/spec.js';

/** `time: 2` is 2 ms in Hydro, which nobody means. */
const MIN_BARE_MS = 20;
const MS_PER_UNIT: Readonly<Record<string, number>> = { '': 1000, m: 1, u: 0.001 };
const MIB_PER_UNIT: Readonly<Record<string, number>> = { k: 1 / 1024, m: 1, g: 1024 };

function parseSeconds(text: string): number {
  if (/^\d+$/.test(text)) return Number(text) < MIN_BARE_MS ? NaN : Number(text) / 1000;
  const [, amount, unit = ''] = /^(\d+(?:\.\d*)?) ?(?=[mus])([mu]?)s?$/.exec(text.toLowerCase()) ?? [];
  return Math.round(Number(amount) * (MS_PER_UNIT[unit] ?? NaN)) / 1000;
}

function parseMebibytes(text: string): number {
  const [, amount, unit = 'm'] = /^(\d+(?:\.\d*)?) ?(?:([kmg])(?:i?b)?)?$/.exec(text.toLowerCase()) ?? [];
  return Math.ceil(Number(amount) * (MIB_PER_UNIT[unit] ?? NaN));
}

/** Hydro takes an empty value and 0 as no value. */
function createLimitSchema(
  parse: (text: string) => number,
  max: number,
  error: string,
): z.ZodMiniType<number | undefined> {
  const toLimit = z.transform((text: string) => (/^0*$/.test(text) ? undefined : parse(text)));
  const isInRange = (limit: number | undefined): boolean => limit === undefined || (limit > 0 && limit <= max);
  return z.pipe(stringSchema, toLimit).check(z.refine(isInRange, { error }));
}

const wholeNumber = z.coerce
  .number()
  .check(z.refine((value) => Number.isSafeInteger(value) && value >= 0, 'expected a whole number'));
const names = z.nullish(z.array(stringSchema));
const rates = z.nullish(z.record(z.string(), z.coerce.number().check(z.positive(), z.lte(MAX.timeFactor))));
const program = z.nullish(
  z.union([stringSchema, closedObject({ file: stringSchema, lang: z.nullish(stringSchema) })], {
    error: 'expected the name of a file, or "file" and "lang"',
  }),
);

const LIMITS = {
  time: z.nullish(
    createLimitSchema(
      parseSeconds,
      MAX.timeSeconds,
      `expected a time such as 1s or 1500ms, up to ${MAX.timeSeconds}s. A bare number is in milliseconds.`,
    ),
  ),
  memory: z.nullish(
    createLimitSchema(parseMebibytes, MAX.memoryMib, `expected a size such as 256m, up to ${MAX.memoryMib}m`),
  ),
};
const SCORED = { ...LIMITS, id: z.nullish(wholeNumber), score: z.nullish(z.coerce.number().check(z.gte(0))) };
const CASE = closedObject({ ...SCORED, input: z.nullish(stringSchema), output: z.nullish(stringSchema) });
const SUBTASK = closedObject({
  ...SCORED,
  type: z.nullish(z.enum(['min', 'max', 'sum'])),
  if: z.nullish(z.array(wholeNumber)),
  cases: z.nullish(z.array(CASE)),
});

const SCHEMA = closedObject({
  ...LIMITS,
  type: z.nullish(stringSchema),
  filename: z.nullish(stringSchema),
  checker_type: z.nullish(stringSchema),
  checker: program,
  interactor: program,
  validator: program,
  cases: z.nullish(z.array(CASE)),
  subtasks: z.nullish(z.array(SUBTASK).check(z.maxLength(MAX.groups))),
  langs: names,
  judge_extra_files: names,
  user_extra_files: names,
  time_limit_rate: rates,
  memory_limit_rate: rates,
  multi_pass: z.nullish(wholeNumber),
  redirect: z.nullish(stringSchema),
  // Hydro does not judge by these, or only in types of problem that are refused.
  detail: ignoredKey,
  score: ignoredKey,
  key: ignoredKey,
  subType: ignoredKey,
  target: ignoredKey,
  answers: ignoredKey,
  manager: ignoredKey,
  num_processes: ignoredKey,
});

export type CaseConfig = z.infer<typeof CASE>;
export type SubtaskConfig = z.infer<typeof SUBTASK>;
export type ProgramConfig = NonNullable<z.infer<typeof program>>;

export interface Config extends Partial<z.infer<typeof SCHEMA>> {
  /** The file, or the folder of tests if there is none. Errors name it. */
  readonly path: string;
}

function findUnsupportedFeature(config: Config): string | undefined {
  const { type, user_extra_files, memory_limit_rate, multi_pass, redirect } = config;
  if (type && type !== 'default' && type !== 'interactive') return `the type ${type}`;
  if (user_extra_files?.length) return `user_extra_files (${user_extra_files.join(', ')})`;
  if (Object.values(memory_limit_rate ?? {}).some((rate) => rate !== 1)) return 'memory_limit_rate';
  if (multi_pass) return 'multi_pass';
  return redirect ? 'redirect' : undefined;
}

export function readConfig(path: string): Config {
  const config = { ...new YamlFile(path).parse(SCHEMA), path };
  const feature = findUnsupportedFeature(config);
  if (feature !== undefined) throw createUnsupportedError(path, feature);
  return config;
}
