import { KIB } from '../base/limits.js';
import { contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import type { LoadedTest, OutputCheck } from '../run/check/checker.js';
import type { Subject } from './subject.js';
import { type Audit, error, few, type Finding, warning } from './verification.js';

const JUNK_TESTS = 12;
const LONGEST_ALTERED_ANSWER = 1024 * KIB;

interface Junk {
  readonly what: string;
  readonly output: string;
  /** A check may have its reasons to accept some junk. */
  readonly finding: typeof error;
}

function junkFor({ answer }: LoadedTest, doubt: typeof error): Junk[] {
  const text = answer.length <= LONGEST_ALTERED_ANSWER ? contentToString(answer).trimEnd() : '';
  return [
    { what: 'nonsense', output: '?!# \u0001\ufffd -1e999 nan\n'.repeat(3), finding: doubt },
    ...(text === '' ? [] : [{ what: 'an empty output', output: '', finding: doubt }]),
    ...(text === '' ? [] : [{ what: 'the answer with one more token', output: `${text}\njunk\n`, finding: warning }]),
  ];
}

async function junkFindings(check: OutputCheck, test: LoadedTest, doubt: typeof error): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { what, output, finding } of junkFor(test, doubt)) {
    try {
      if ((await check(test, Buffer.from(output))) === undefined)
        findings.push(finding(`the check accepts ${what} on test ${test.name}`));
    } catch (fault) {
      if (!(fault instanceof JudgeError)) throw fault;
      findings.push(error(`the check fails on ${what}, where it should reject: ${fault.message}`));
    }
  }
  return findings;
}

export async function auditCheck(subject: Subject): Promise<Audit | undefined> {
  const { check: file, passes, isForeign } = subject.code.problem;
  if (file.kind === 'compare' || file.kind === 'interactor' || passes !== undefined) return undefined;
  // A package's answer files need not be outputs, and its own tools only warn of a lenient check.
  const doubt = isForeign ? warning : error;
  const check = await subject.answerCheck();
  const refused = await subject.eachCase(subject.tests, async (test) => {
    const fault = await check(test, test.answer).catch((crash: unknown) => {
      if (isForeign && crash instanceof JudgeError) return crash.message;
      throw crash;
    });
    return fault === undefined ? [] : [doubt(`the check rejects the answer of test ${test.name}: ${fault}`)];
  });
  const step = Math.ceil(subject.tests.length / JUNK_TESTS);
  const fooled = await subject.eachCase(
    subject.tests.filter((_, index) => index % step === 0),
    (test) => junkFindings(check, test, doubt),
  );
  const errorsFirst = fooled.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return {
    name: 'check',
    scope: 'it accepts every answer and rejects junk',
    findings: [...few(refused), ...few(errorsFirst)],
  };
}
