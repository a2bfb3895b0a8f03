/** The arguments that a package passes to its input validators. */
import { basename } from 'node:path';
import type { Problem } from '../problem/problem.js';
import { type Group, listSubtasks } from '../problem/scoring.js';
import type { TestSettings } from '../problem/tests.js';
import type { PackageFormat } from './formats.js';
import { FORMAT_VALIDATOR, nameInputValidator } from './validators.js';

export type ValidatorArguments = readonly string[] | Readonly<Record<string, readonly string[]>>;

/** Undefined if there are none. */
export function getOwnArguments(
  { validation }: Problem,
  settings: TestSettings | undefined,
): ValidatorArguments | undefined {
  const given = settings?.validatorArguments ?? [];
  if (Array.isArray(given)) return given.length > 0 ? given : undefined;
  const entries = validation.validators.map((validator) => {
    const own = Object.entries(given).find(([key]) => [validator.name, basename(validator.path)].includes(key));
    return [nameInputValidator(validator), own?.[1] ?? []] as const;
  });
  const used = entries.filter(([, args]) => args.length > 0);
  if (used.length === 0) return undefined;
  return entries.length === 1 ? used[0]?.[1] : Object.fromEntries(used);
}

/** With these, the exported input.ts also checks a subtask's condition. A legacy package can't keep them from others. */
export function getSubtaskArguments(
  problem: Problem,
  group: Group | undefined,
  format: PackageFormat,
): ValidatorArguments | undefined {
  const subtask = listSubtasks(problem).find(({ name }) => name === group?.name);
  if (subtask?.selection.where === undefined) return undefined;
  const args = [`subtask=${subtask.name}`];
  if (problem.validation.validators.length === 0) return args;
  return format === 'legacy' ? undefined : { [FORMAT_VALIDATOR]: args };
}

/** The legacy format has one string for all validators. Undefined if that can't hold these. */
export function toLegacyFlags(args: ValidatorArguments): string | undefined {
  return Array.isArray(args) && args.every((word: string) => /^\S+$/.test(word)) ? args.join(' ') : undefined;
}
