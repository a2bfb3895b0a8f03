import { mergeReach, type Reach } from '../../generators/format/bounds.js';
import { contentToString } from '../base/content.js';
import { digestContent } from '../cache/cache.js';
import type { Subject } from './subject.js';
import { Validators } from './validators.js';
import { type Audit, error, few, type Finding, warning } from './verification.js';

function unreached({ name, min, max, atMin, atMax }: Reach): Finding[] {
  return [
    ...(atMin ? [] : [warning(`no test has ${name} at its lower bound (${min})`)]),
    ...(atMax ? [] : [warning(`no test has ${name} at its upper bound (${max})`)]),
  ];
}

async function formatFindings(subject: Subject): Promise<Finding[]> {
  const { thread } = subject.code;
  const format = await subject.code.format();
  if (!format) return [];
  const reached = new Map<string, Reach>();
  const invalid = await subject.eachCase(subject.tests, async ({ name, input }) => {
    const [caller, text] = [{ source: format.source, occasion: `on test ${name}` }, contentToString(input)];
    // An editor may leave off the last line break, or add blank lines, and no program minds.
    const fault = await thread.call(caller, 'faultInInput', format, `${text.slice(0, text.trimEnd().length)}\n`);
    if (fault !== undefined && (await thread.call(caller, 'faultInInput', format, text)) !== undefined) {
      return [error(`test ${name} is not valid: ${fault}`)];
    }
    for (const reach of await thread.call(caller, 'reachOf', format, text)) mergeReach(reached, reach);
    return [];
  });
  return [...few(invalid), ...[...reached.values()].flatMap(unreached)];
}

function duplicates(subject: Subject): Promise<Finding[]> {
  const firstWith = new Map<string, string>();
  // An edge case that repeats a sample still names its mistake, so samples are left out.
  const secret = subject.tests.filter(({ isSample }) => !isSample);
  return subject.eachCase(secret, ({ name, input, settings }) => {
    // A package may well put one input in several groups, or give it other arguments.
    const place = settings && [name.slice(0, name.lastIndexOf('/') + 1), settings.arguments, settings.files];
    const key = digestContent(input) + JSON.stringify(place);
    const twin = firstWith.get(key);
    if (twin === undefined) firstWith.set(key, name);
    return twin === undefined ? [] : [warning(`test ${name} has the same input as ${twin}`)];
  });
}

export async function auditInputs(subject: Subject): Promise<Audit> {
  const { format, isForeign, ignored = [] } = subject.code.problem;
  const validators = await Validators.build(subject);
  const judges = [
    ...(format ? ['the format'] : []),
    ...(validators.count > 0 ? [`the validator${validators.count > 1 ? 's' : ''}`] : []),
  ];
  const means =
    judges.length > 0
      ? ` against ${judges.join(' and ')}`
      : `, with no ${isForeign ? 'program' : 'input.ts'} to validate them`;
  const invalid = await subject.eachCase(
    validators.count > 0 ? subject.tests : [],
    async ({ name, input, settings }) => {
      const fault = await validators.faultIn(input, settings);
      return fault === undefined ? [] : [error(`test ${name} is not valid: ${fault}`)];
    },
  );
  const findings = [
    ...(await formatFindings(subject)),
    ...few(invalid),
    ...validators.skipped,
    ...few(ignored.map(warning)),
    ...few(await duplicates(subject)),
  ];
  return {
    name: 'inputs',
    scope: `${subject.tests.length} test${subject.tests.length === 1 ? '' : 's'}${means}`,
    findings,
  };
}
