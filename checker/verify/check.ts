import { KIB } from '../bounds.js';
import { textOf } from '../content.js';
import { JudgeError } from '../errors.js';
import type { Case, OutputCheck } from '../judge/check.js';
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

function junkFor({ answer }: Case): Junk[] {
  const text = answer.length <= LONGEST_ALTERED_ANSWER ? textOf(answer).trimEnd() : '';
  return [
    { what: 'nonsense', output: '?!# \u0001\ufffd -1e999 nan\n'.repeat(3), finding: error },
    ...(text === '' ? [] : [{ what: 'an empty output', output: '', finding: error }]),
    ...(text === '' ? [] : [{ what: 'the answer with one more token', output: `${text}\njunk\n`, finding: warning }]),
  ];
}

async function junkFindings(check: OutputCheck, test: Case): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { what, output, finding } of junkFor(test)) {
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
  const { kind } = subject.code.problem.check;
  if (kind === 'compare' || kind === 'interactor') return undefined;
  const check = await subject.answerCheck();
  const refused = await subject.eachCase(subject.tests, async (test) => {
    const fault = await check(test, test.answer);
    return fault === undefined ? [] : [error(`the check rejects the answer of test ${test.name}: ${fault}`)];
  });
  const step = Math.ceil(subject.tests.length / JUNK_TESTS);
  const fooled = await subject.eachCase(
    subject.tests.filter((_, index) => index % step === 0),
    (test) => junkFindings(check, test),
  );
  const errorsFirst = fooled.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return {
    name: 'check',
    scope: 'it accepts every answer and rejects junk',
    findings: [...few(refused), ...few(errorsFirst)],
  };
}
