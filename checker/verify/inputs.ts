import { mergeReach, type Reach } from '../../generators/bounds.js';
import { textOf } from '../content.js';
import { digestContent } from '../program/cache.js';
import type { Subject } from './subject.js';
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
    const [caller, text] = [{ source: format.source, occasion: `on test ${name}` }, textOf(input)];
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
  return subject.eachCase(secret, ({ name, input }) => {
    const key = digestContent(input);
    const twin = firstWith.get(key);
    if (twin === undefined) firstWith.set(key, name);
    return twin === undefined ? [] : [warning(`test ${name} has the same input as ${twin}`)];
  });
}

export async function auditInputs(subject: Subject): Promise<Audit> {
  const scope = `${subject.tests.length} tests${subject.code.problem.format ? ' against the format' : ', with no input.ts to validate them'}`;
  return { name: 'inputs', scope, findings: [...(await formatFindings(subject)), ...few(await duplicates(subject))] };
}
