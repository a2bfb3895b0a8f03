import { contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { KIB } from '../base/limits.js';
import { isPackage } from '../problem/problem.js';
import type { LoadedTest } from '../problem/tests.js';
import type { AnswerCheck, AuditContext } from './audit-context.js';
import { type Audit, error, type Finding, limitFindings, warning } from './verification.js';

const JUNK_TESTS = 12;
const MAX_ALTERED_BYTES = 1024 * KIB;

interface Junk {
  readonly what: string;
  readonly output: string;
  /** An error or a warning, since a checker may have reasons to accept some junk. */
  readonly finding: typeof error;
}

function createJunk({ answer }: LoadedTest, report: typeof error): Junk[] {
  const text = answer.length <= MAX_ALTERED_BYTES ? contentToString(answer).trimEnd() : '';
  return [
    { what: 'nonsense', output: '?!# \u0001\ufffd -1e999 nan\n'.repeat(3), finding: report },
    ...(text === '' ? [] : [{ what: 'an empty output', output: '', finding: report }]),
    ...(text === '' ? [] : [{ what: 'the answer with one more token', output: `${text}\njunk\n`, finding: warning }]),
  ];
}

async function checkJunk(check: AnswerCheck, test: LoadedTest, report: typeof error): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { what, output, finding } of createJunk(test, report)) {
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

export async function auditCheck(context: AuditContext): Promise<Audit | undefined> {
  const { problem } = context.tools;
  const { io } = problem;
  if (!('path' in problem.check) || io.kind === 'interactive' || io.maxPasses !== undefined) return undefined;
  // A package's answer files need not be outputs, and its own tools only warn of a lenient check.
  const report = isPackage(problem) ? warning : error;
  const check = await context.getAnswerCheck();
  const refused = await context.collectFromTests(context.tests, async (test) => {
    const fault = await check(test, test.answer).catch((crash: unknown) => {
      if (isPackage(problem) && crash instanceof JudgeError) return crash.message;
      throw crash;
    });
    return fault === undefined ? [] : [report(`the check rejects the answer of test ${test.name}: ${fault}`)];
  });
  const step = Math.ceil(context.tests.length / JUNK_TESTS);
  const junkFindings = await context.collectFromTests(
    context.tests.filter((_, index) => index % step === 0),
    (test) => checkJunk(check, test, report),
  );
  const errorsFirst = junkFindings.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return {
    name: 'check',
    scope: 'it accepts every answer and rejects junk',
    findings: [...limitFindings(refused), ...limitFindings(errorsFirst)],
  };
}
