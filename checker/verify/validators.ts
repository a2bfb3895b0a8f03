/** The tests of a problem's input validators and of its checker. */
import { statSync } from 'node:fs';
import { type Content, contentToString } from '../base/content.js';
import { withFileErrors } from '../base/paths.js';
import { normalizeText } from '../base/test-file.js';
import type { ValidatorTest } from '../problem/tests.js';
import { InputValidators } from '../run/input-validators.js';
import type { AuditContext } from './audit-context.js';
import { type Audit, error, type Finding, limitFindings, warning } from './verification.js';

async function runValidatorTest(
  context: AuditContext,
  validators: InputValidators,
  test: ValidatorTest,
): Promise<Finding[]> {
  const { name, settings, checked, isValid, isText } = test;
  // An input may be invalid for its very line ends or encoding.
  const raw = (path: string): Content => ({ path, length: withFileErrors(path, () => statSync(path)).size });
  const text = (path: string): Content => normalizeText(raw(path), context.tools.workspace.cache.scratch);
  if (checked) {
    const check = await context.getAnswerCheck();
    const loaded = { name, settings, input: text(test.input), answer: text(checked.answer) };
    const fault = await check(loaded, (isValid ? text : raw)(checked.output));
    if (isValid === (fault === undefined)) return [];
    return [error(fault === undefined ? `the check accepts ${name}` : `the check rejects ${name}: ${fault}`)];
  }
  const input = (isText ? text : raw)(test.input);
  const format = await context.tools.format();
  const fault =
    (format && (await context.tools.thread.call(format, 'validateInput', format, contentToString(input)))) ??
    (await validators.validate(input, settings));
  if (isValid === (fault === undefined)) return [];
  if (fault !== undefined) return [error(`${name} is refused: ${fault}`)];
  return [(validators.skipped.length > 0 ? warning : error)(`no validator refuses ${name}`)];
}

export async function auditValidatorTests(context: AuditContext): Promise<Audit | undefined> {
  const { tests } = context.tools.problem.validation;
  if (tests.length === 0) return undefined;
  const validators = await InputValidators.build(context.tools);
  const inputKey = [validators.key, (await context.tools.format())?.key];
  const checkKey = tests.some(({ checked }) => checked) && (await context.computeCheckKey());
  const findings = await context.collect(tests, (test) => {
    const dependencies = [test.checked ? checkKey : inputKey, context.results.computeKey(test)];
    return context.reuseUnlessFaulty('validators', dependencies, () => runValidatorTest(context, validators, test));
  });
  return {
    name: 'validators',
    scope: `on known inputs and outputs: ${tests.length}`,
    findings: limitFindings(findings),
  };
}
