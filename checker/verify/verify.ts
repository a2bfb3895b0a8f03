import { JudgeError } from '../base/errors.js';
import { streamEvents } from '../program/events.js';
import { ProblemTools } from '../tools/problem-tools.js';
import type { Problem } from '../problem/problem.js';
import { testsOf } from '../testset/test-set.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { auditAnswers } from './answers.js';
import { auditCheck } from './check.js';
import { auditDeterminism } from './determinism.js';
import { auditInputs } from './inputs.js';
import { auditAgainstSearch } from './search.js';
import { Subject } from './subject.js';
import { auditSubmissions } from './submissions.js';
import { auditProbes } from './validators.js';
import { type Audit, error, type SubmissionAudit, type Verification, type VerifyEvent } from './verification.js';

const AUDITS = {
  generators: auditDeterminism,
  validators: auditProbes,
  answers: auditAnswers,
  check: auditCheck,
  reference: auditAgainstSearch,
};

function passes({ findings }: Audit): boolean {
  return findings.every(({ severity }) => severity !== 'error');
}

async function verification(code: ProblemTools, emit: (event: VerifyEvent) => void): Promise<Verification> {
  const audits: Audit[] = [];
  let submissions: SubmissionAudit[] = [];
  let [stage, judgeError] = ['inputs', false];
  try {
    const tests = await testsOf(code, { onGenerate: (done, total) => emit({ type: 'generating', done, total }) });
    const subject = new Subject(code, tests, (done, total) => emit({ type: 'auditing', name: stage, done, total }));
    audits.push(await auditInputs(subject));
    // Nothing that the problem's code says about an invalid input means anything.
    if (audits.every(passes)) {
      for (const [name, audit] of Object.entries(AUDITS)) {
        stage = name;
        audits.push(...[(await audit(subject)) ?? []].flat());
      }
      stage = 'submissions';
      const [audit, judged] = await auditSubmissions(subject, emit);
      audits.push(audit);
      submissions = judged;
    }
  } catch (fault) {
    if (!(fault instanceof JudgeError)) throw fault;
    audits.push({ name: stage, scope: 'stopped here', findings: [error(fault.message)] });
    judgeError = true;
  }
  judgeError ||= submissions.some(({ result }) => result?.verdict === 'JE');
  return { problem: code.problem.id, ok: audits.every(passes), judgeError, audits, submissions };
}

/** Checks that a problem is sound. The last event holds the verification. */
export function verify(problem: Problem, options: WorkspaceOptions = {}): AsyncGenerator<VerifyEvent, void> {
  return streamEvents(options, [problem.folder], async (workspace, emit) => {
    emit({ type: 'verification', verification: await verification(new ProblemTools(workspace, problem), emit) });
  });
}
