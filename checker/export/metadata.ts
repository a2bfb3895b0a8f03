import { UsageError } from '../base/errors.js';
import { MIB } from '../base/limits.js';
import { toYaml } from '../base/yaml-file.js';
import { digest } from '../cache/cache.js';
import { DEFAULT_LIMITS, type Limits } from '../problem/limits.js';
import { getTitle, type Problem } from '../problem/problem.js';
import { formatComparison } from '../readers/common/comparison-options.js';
import { findSpec } from '../readers/load.js';
import { computeOutputLimit } from '../run/run-limits.js';
import { readCredits } from './credits.js';
import type { Draft } from './draft.js';
import { getValidatorArguments } from './validators.js';

/** The UUID is the same on every export, so that an archive treats a later export as an update. */
function uuidOf({ id, names }: Problem): string {
  return digest(id, names).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

function integerLimitsOf(limits: Limits, largestAnswer: number): object {
  // A judge must refuse a package whose limits it can't meet, so only the limits that the setter changed are written.
  const ifNotDefault = (key: keyof Limits): number | undefined =>
    limits[key] === DEFAULT_LIMITS[key] ? undefined : Math.ceil(Number(limits[key]));
  return {
    memory: Math.ceil(limits.memoryMib),
    output: Math.ceil(computeOutputLimit(limits, largestAnswer) / MIB),
    code: ifNotDefault('codeKib'),
    compilation_time: ifNotDefault('compileSeconds'),
    compilation_memory: ifNotDefault('compileMemoryMib'),
    validation_time: ifNotDefault('toolSeconds'),
    validation_memory: ifNotDefault('toolMemoryMib'),
    validation_output: ifNotDefault('toolOutputMib'),
  };
}

export function listValidatorArguments(problem: Problem): readonly string[] {
  const { check } = problem;
  return check.kind === 'comparison' ? formatComparison(check.comparison) : getValidatorArguments(problem);
}

function addLegacyMetadata(draft: Draft, problem: Problem, common: object, limits: object): void {
  const { io, check } = problem;
  const args = listValidatorArguments(problem);
  const withSpaces = args.find((arg) => !/^\S+$/.test(arg));
  if (withSpaces !== undefined)
    throw new UsageError(`the legacy format can't pass "${withSpaces}" to a validator as one word`);
  const validation =
    check.kind === 'comparison' ? 'default' : io.kind === 'interactive' ? 'custom interactive' : 'custom';
  const flags = args.join(' ') || undefined;
  const scored = problem.scoring && { type: 'scoring', grading: { show_test_data_groups: true } };
  const keys = { name: getTitle(problem), ...common, ...scored, limits, validation, validator_flags: flags };
  draft.add('problem.yaml', toYaml(keys));
  // The legacy format has no key for the time limit. Kattis and DOMjudge read this file.
  draft.add('.timelimit', `${problem.limits.timeSeconds}\n`);
}

/** `languages` are those of the package's statements. The format requires a problem name in exactly those languages. */
export function addMetadata(draft: Draft, problem: Problem, languages: readonly string[], largestAnswer: number): void {
  const credits = readCredits(findSpec(problem.folder), draft.format);
  const common = { ...credits, uuid: credits.uuid ?? uuidOf(problem) };
  const limits = integerLimitsOf(problem.limits, largestAnswer);
  const factors = Object.entries(problem.limits.timeFactors ?? {}).map(([id, factor]) => `${id} ${factor}`);
  if (factors.length > 0)
    draft.notes.push(
      `The format has one time limit for all languages. Set these factors in your judge: ${factors.join(', ')}.`,
    );
  if (draft.format === 'legacy') {
    addLegacyMetadata(draft, problem, common, limits);
    return;
  }
  const {
    io,
    limits: { timeSeconds },
  } = problem;
  const types = [...(problem.scoring ? ['scoring'] : []), ...(io.kind === 'interactive' ? ['interactive'] : [])];
  const keys = {
    problem_format_version: draft.format,
    type: types.length > 1 ? types : (types[0] ?? 'pass-fail'),
    name: Object.fromEntries(languages.map((language) => [language, getTitle(problem, language)])),
    ...common,
    // The limit must be a multiple of the resolution.
    limits: {
      time_limit: timeSeconds,
      time_resolution: Number.isInteger(timeSeconds) ? undefined : timeSeconds,
      ...limits,
    },
  };
  draft.add('problem.yaml', toYaml(keys));
}
