import { mergeReach, type Reach } from '../../generators/format/bounds.js';
import type { Integer } from '../../generators/format/source.js';
import { contentToString } from '../base/content.js';
import { digestContent } from '../cache/cache.js';
import type { LoadedTest } from '../problem/tests.js';
import { InputValidators } from '../run/input-validators.js';
import type { AuditContext, Reuse } from './audit-context.js';
import { type Audit, error, type Finding, limitFindings, warning } from './verification.js';

/** JSON has no big integers, so the bounds are text. */
type StoredReach = Omit<Reach, 'min' | 'max'> & Record<'min' | 'max', string | number>;

function storeReach(reach: Reach): StoredReach {
  const store = (bound: Integer): string | number => (typeof bound === 'bigint' ? String(bound) : bound);
  return { ...reach, min: store(reach.min), max: store(reach.max) };
}

function restoreReach(reach: StoredReach): Reach {
  const restore = (bound: string | number): Integer => (typeof bound === 'string' ? BigInt(bound) : bound);
  return { ...reach, min: restore(reach.min), max: restore(reach.max) };
}

function reuseForInput(dependencies: unknown): Reuse {
  return { audit: 'inputs', dependencies, isInputOnly: true };
}

function warnOfUnreachedBounds({ name, min, max, atMin, atMax }: Reach): Finding[] {
  return [
    ...(atMin ? [] : [warning(`no test has ${name} at its lower bound (${min})`)]),
    ...(atMax ? [] : [warning(`no test has ${name} at its upper bound (${max})`)]),
  ];
}

async function checkFormat(context: AuditContext): Promise<Finding[]> {
  const { thread } = context.tools;
  const format = await context.tools.format();
  if (!format) return [];
  const inspect = async ({ name, input }: LoadedTest): Promise<(Finding | StoredReach)[]> => {
    const caller = { source: format.source, context: `on test ${name}` };
    const text = contentToString(input);
    // An editor may leave off the last line break, or add blank lines, and no program minds.
    const fault = await thread.call(caller, 'validateInput', format, `${text.slice(0, text.trimEnd().length)}\n`);
    if (fault !== undefined && (await thread.call(caller, 'validateInput', format, text)) !== undefined) {
      return [error(`test ${name} is not valid: ${fault}`)];
    }
    return (await thread.call(caller, 'findBoundsReached', format, text)).map(storeReach);
  };
  const invalid: Finding[] = [];
  const reached = new Map<string, Reach>();
  for (const found of await context.collectFromTests(context.tests, inspect, reuseForInput(['format', format.key]))) {
    if ('severity' in found) invalid.push(found);
    else mergeReach(reached, restoreReach(found));
  }
  return [...limitFindings(invalid), ...[...reached.values()].flatMap(warnOfUnreachedBounds)];
}

async function findDuplicates(context: AuditContext): Promise<Finding[]> {
  const firstWith = new Map<string, string>();
  // An edge case that repeats a sample still names its mistake, so samples are left out.
  const secret = context.tests.filter(({ isSample }) => !isSample);
  const hashes = await context.collectFromTests(secret, ({ input }) => [digestContent(input)], reuseForInput('hash'));
  return secret.flatMap(({ name, settings }, index) => {
    // A package may well put one input in several groups, or give it other arguments.
    const place = settings && [name.slice(0, name.lastIndexOf('/') + 1), settings.arguments, settings.files];
    const key = JSON.stringify([hashes[index], place]);
    const original = firstWith.get(key);
    if (original === undefined) firstWith.set(key, name);
    return original === undefined ? [] : [warning(`test ${name} has the same input as ${original}`)];
  });
}

export async function auditInputs(context: AuditContext): Promise<Audit> {
  const { modules, origin, tests } = context.tools.problem;
  const validators = await InputValidators.build(context.tools);
  const judges = [
    ...(modules.format ? ['the format'] : []),
    ...(validators.count > 0 ? [`the validator${validators.count > 1 ? 's' : ''}`] : []),
  ];
  const means =
    judges.length > 0
      ? ` against ${judges.join(' and ')}`
      : `, with no ${origin.isTrusted ? 'input.ts' : 'program'} to validate them`;
  const invalid = await context.collectFromTests(
    validators.count > 0 ? context.tests : [],
    async ({ name, input, settings }) => {
      const fault = await validators.validate(input, settings);
      return fault === undefined ? [] : [error(`test ${name} is not valid: ${fault}`)];
    },
    reuseForInput(['validators', validators.key]),
  );
  const findings = [
    ...(await checkFormat(context)),
    ...limitFindings(invalid),
    ...validators.skipped.map(warning),
    ...limitFindings((tests.ignored ?? []).map(warning)),
    ...limitFindings(await findDuplicates(context)),
  ];
  return {
    name: 'inputs',
    scope: `${context.tests.length} test${context.tests.length === 1 ? '' : 's'}${means}`,
    findings,
  };
}
