import { stringify } from 'yaml';
import { MIB } from '../base/limits.js';
import { UsageError } from '../base/errors.js';
import { outputLimitOf } from '../run/run-limits.js';
import { formatComparison } from '../readers/common/comparison-options.js';
import { findSpec } from '../readers/load.js';
import { type Check, DEFAULT_LIMITS, type Limits, type Problem, titleOf } from '../problem/problem.js';
import { digest } from '../cache/cache.js';
import { creditsOf } from './credits.js';
import type { Draft } from './draft.js';

/** The tools read YAML 1.1, in which "no" and "1e3" must be quoted to stay words. */
function yamlOf(value: object): string {
  return stringify(value, { version: '1.1', compat: 'core', lineWidth: 0 });
}

/** The same at every export, so that an archive takes the next one for an update. */
function uuidOf({ id, names }: Problem): string {
  return digest(id, names).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

function wholeLimits(limits: Limits, largestAnswer: number): object {
  // A judge must refuse a package whose limits it can't grant, so only those that the setter chose are named.
  const chosen = (key: keyof Limits): number | undefined =>
    limits[key] === DEFAULT_LIMITS[key] ? undefined : Math.ceil(Number(limits[key]));
  return {
    memory: Math.ceil(limits.memoryMib),
    output: Math.ceil(outputLimitOf(limits, largestAnswer) / MIB),
    code: chosen('codeKib'),
    compilation_time: chosen('compileSeconds'),
    compilation_memory: chosen('compileMemoryMib'),
    validation_time: chosen('toolSeconds'),
    validation_memory: chosen('toolMemoryMib'),
    validation_output: chosen('toolOutputMib'),
  };
}

function argumentsOf(check: Check): readonly string[] {
  if (check.kind === 'compare') return formatComparison(check.comparison);
  return check.kind === 'module' ? [] : check.arguments;
}

function addLegacy(draft: Draft, problem: Problem, common: object, limits: object): void {
  const { kind } = problem.check;
  const words = argumentsOf(problem.check);
  const spaced = words.find((word) => !/^\S+$/.test(word));
  if (spaced !== undefined) throw new UsageError(`the legacy format can't pass "${spaced}" to a validator as one word`);
  const validation = kind === 'compare' ? 'default' : kind === 'interactor' ? 'custom interactive' : 'custom';
  const flags = words.join(' ') || undefined;
  draft.add('problem.yaml', yamlOf({ name: titleOf(problem), ...common, limits, validation, validator_flags: flags }));
  // The format has no key for it. Kattis and DOMjudge read this file.
  draft.add('.timelimit', `${problem.limits.timeSeconds}\n`);
}

/** `languages` are those of the package's statements, which must be the ones that have a name. */
export function addMetadata(draft: Draft, problem: Problem, languages: readonly string[], largestAnswer: number): void {
  const credits = creditsOf(findSpec(problem.folder), draft.format);
  const common = { ...credits, uuid: credits.uuid ?? uuidOf(problem) };
  const limits = wholeLimits(problem.limits, largestAnswer);
  if (draft.format === 'legacy') {
    addLegacy(draft, problem, common, limits);
    return;
  }
  const {
    check,
    limits: { timeSeconds },
  } = problem;
  const keys = {
    problem_format_version: draft.format,
    type: check.kind === 'interactor' ? 'interactive' : 'pass-fail',
    name: Object.fromEntries(languages.map((language) => [language, titleOf(problem, language)])),
    ...common,
    // The limit must be a multiple of the resolution.
    limits: {
      time_limit: timeSeconds,
      time_resolution: Number.isInteger(timeSeconds) ? undefined : timeSeconds,
      ...limits,
    },
  };
  draft.add('problem.yaml', yamlOf(keys));
  const words = argumentsOf(check);
  if (words.length === 0) return;
  for (const group of ['sample', 'secret'])
    draft.add(`data/${group}/test_group.yaml`, yamlOf({ output_validator_args: words }));
}
