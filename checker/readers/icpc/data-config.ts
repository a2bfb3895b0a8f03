/** The YAML of a test group or a single test, in the keys of any version. */
import * as z from 'zod/mini';
import { withConstants } from '../../program/constants.js';
import { closedObject, argumentsSchema, YamlFile } from '../../base/yaml-file.js';
import { ignoredKey } from '../grundy/spec.js';
import { createUnsupportedError } from '../common/unsupported.js';

const maxScore = z.optional(
  z.union([z.number().check(z.gte(0)), z.literal('unbounded')], {
    error: 'expected a number of 0 or more, or "unbounded"',
  }),
);
const aggregation = z.optional(z.enum(['pass-fail', 'sum', 'min']));
const score = z.optional(z.coerce.number());
const flagsByName = z.nullish(
  z.union([argumentsSchema, z.record(z.string(), argumentsSchema)], {
    error: 'expected a list of words, or one for each validator',
  }),
);

const SCHEMA = closedObject({
  args: z.nullish(argumentsSchema),
  output_validator_args: z.nullish(argumentsSchema),
  input_validator_args: flagsByName,
  max_score: maxScore,
  score_aggregation: aggregation,
  require_pass: z.optional(argumentsSchema),
  scoring: z.nullish(
    closedObject({
      score: maxScore,
      aggregation,
      'require-pass': z.optional(argumentsSchema),
      require_pass: z.optional(argumentsSchema),
    }),
  ),
  output_validator_flags: flagsByName,
  input_validator_flags: flagsByName,
  on_reject: z.optional(z.enum(['break', 'continue'])),
  grading: z.optional(z.enum(['default', 'custom'])),
  grader_flags: z.nullish(argumentsSchema),
  accept_score: score,
  reject_score: score,
  range: z.optional(argumentsSchema),
  static_validation: ignoredKey,
  static_validation_score: ignoredKey,
  static_validator_args: ignoredKey,
  input_visualizer_args: ignoredKey,
  output_visualizer_args: ignoredKey,
  answer_validator_args: ignoredKey,
  full_feedback: ignoredKey,
  hint: ignoredKey,
  description: ignoredKey,
});

export type Config = Partial<z.infer<typeof SCHEMA>>;

export const GRADER_KEYS = ['on_reject', 'grader_flags', 'accept_score', 'reject_score', 'range'] as const;

export function readConfig(path: string | undefined, constants: Readonly<Record<string, string>>): Config {
  if (path === undefined) return {};
  const config = new YamlFile(path, (text) => withConstants(text, constants)).parse(SCHEMA);
  if (config.static_validation !== undefined || config.static_validation_score !== undefined)
    throw createUnsupportedError(path, 'static validation');
  return config;
}

/** The legacy form of a map names one program, and gives its flags. */
export function readCheckArguments({ output_validator_args, output_validator_flags }: Config): readonly string[] {
  const flags = output_validator_args ?? output_validator_flags ?? [];
  return Array.isArray(flags) ? flags : (flags.flags ?? []);
}

export function readValidatorArguments(config: Config): string[] | Record<string, string[]> {
  const flags = config.input_validator_args ?? config.input_validator_flags ?? [];
  return !Array.isArray(flags) && flags.name && flags.flags ? { [flags.name.join(' ')]: flags.flags } : flags;
}
