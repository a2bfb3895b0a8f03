/** Converts results and verifications to JUnit test suites. */
import type { Result } from '../judge/result.js';
import type { Verdict } from '../run/result.js';
import type { Audit, SubmissionAudit, Verification } from '../verify/verification.js';
import type { Case, Fault, Suite } from './junit.js';
import { failureLines, firstFailure, resultLines } from './result.js';
import { PLAIN, VERDICT_WORDS } from './style.js';

function faultOf(verdict: Verdict, message: string, lines: () => string[]): Fault | undefined {
  if (verdict === 'AC') return undefined;
  return { kind: verdict === 'JE' ? 'error' : 'failure', type: verdict, message, details: lines().join('\n') };
}

function describeFailure(type: string, messages: readonly string[]): Fault | undefined {
  return messages.length > 0 ? { kind: 'failure', type, message: messages.join('\n') } : undefined;
}

/** Makes a test case for each test, one for a verdict that belongs to no test, and one for any baseline. */
export function resultToSuite(result: Result, regressions?: readonly string[]): Suite {
  const { problem, submission, verdict, message, tests } = result;
  const first = firstFailure(result);
  const cases = tests.map((test): Case => {
    const lines = (): string[] => (test === first ? resultLines(result, PLAIN) : failureLines(test, PLAIN));
    return { name: test.name, ms: test.cpuMs, fault: faultOf(test.verdict, test.message, lines) };
  });
  if (verdict !== 'AC' && !first)
    cases.push({
      name: verdict === 'CE' ? 'compile' : 'judge',
      ms: 0,
      fault: faultOf(verdict, VERDICT_WORDS[verdict], () => [message]),
    });
  if (regressions) cases.push({ name: 'baseline', ms: 0, fault: describeFailure('regression', regressions) });
  return { problem, name: submission, cases };
}

function messagesOf({ findings }: Audit, severity: string): string[] {
  return findings.filter((finding) => finding.severity === severity).map(({ message }) => message);
}

function submissionCase({ name, skipped, result, surprise }: SubmissionAudit): Case {
  return {
    name: `submissions/${name}`,
    ms: result?.tests.reduce((sum, { cpuMs }) => sum + cpuMs, 0) ?? 0,
    fault: result
      ? describeFailure(result.verdict, surprise === undefined ? [] : [surprise])
      : { kind: 'skipped', type: '', message: skipped ?? '' },
  };
}

/** A case for each audit and for each submission, which passes if it gets the verdict that it should. */
export function verificationToSuite({ problem, judgeError, audits, submissions }: Verification): Suite {
  // If the problem's own code failed, it did so in the last audit that has an error.
  const broken = judgeError && audits.findLast((audit) => messagesOf(audit, 'error').length > 0);
  const auditCases = audits.map((audit): Case => {
    const fault = describeFailure('unsound', messagesOf(audit, 'error'));
    const isBroken = fault && audit === broken;
    return { name: audit.name, ms: 0, fault: isBroken ? { ...fault, kind: 'error', type: 'JE' } : fault };
  });
  return {
    problem,
    name: 'verify',
    cases: [...auditCases, ...submissions.map(submissionCase)],
    remarks: audits.flatMap((audit) => messagesOf(audit, 'warning')).map((message) => `warning: ${message}`),
  };
}
