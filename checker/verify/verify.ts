import { JudgeError, markHandled } from '../base/errors.js';
import { EventBuffer, inOrderWithEvents, type IsFull } from '../base/in-order.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import { streamEvents } from '../program/events.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { applyOverrides, type Overrides } from '../readers/overrides.js';
import { ProblemResults } from '../reuse/problem-results.js';
import { resolveTestSet } from '../testset/test-set.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { auditAnswers } from './answers.js';
import { AuditContext } from './audit-context.js';
import { auditCheck } from './check.js';
import { auditDeterminism } from './determinism.js';
import { auditInputs } from './inputs.js';
import { auditAgainstSearch } from './search.js';
import { auditSubmissions, prebuildSolutions } from './submissions.js';
import { auditSubtasks } from './subtasks.js';
import { auditTimeLimit } from './time-limit.js';
import { auditValidatorTests } from './validators.js';
import {
  type Audit,
  error,
  type SubmissionAudit,
  type TimeLimitReport,
  type Verification,
  type VerifyEvent,
} from './verification.js';
import { findAcceptedWrongOutputs } from './wrong-outputs.js';

type Emit = (event: VerifyEvent) => void;

export interface VerifyOptions extends WorkspaceOptions, Pick<Overrides, 'timeLimit'> {
  /** Runs everything, even what has a result from an earlier run. */
  readonly force?: boolean | undefined;
}

const AUDITS = {
  subtasks: auditSubtasks,
  generators: auditDeterminism,
  validators: auditValidatorTests,
  answers: auditAnswers,
  check: auditCheck,
  reference: auditAgainstSearch,
};

function passes({ findings }: Audit): boolean {
  return findings.every(({ severity }) => severity !== 'error');
}

/** Starts every compile at once, so that they fill the cores while the audits wait for one thing at a time. */
function startBuilds(tools: ProblemTools, emit: Emit): void {
  const { problem } = tools;
  const checkers = listJudgingCode(problem).filter(({ kind }) => kind === 'program');
  for (const { path } of [...problem.validation.validators, ...checkers]) void markHandled(tools.program(path));
  void markHandled(prebuildSolutions(tools, emit));
}

async function verifyProblem(tools: ProblemTools, { force }: VerifyOptions, emit: Emit): Promise<Verification> {
  let audits: Audit[] = [];
  let submissions: readonly SubmissionAudit[] = [];
  let timeLimit: TimeLimitReport | null = null;
  let stage = 'inputs';
  let judgeError = false;
  try {
    startBuilds(tools, emit);
    const onGenerate = (done: number, total: number): void => emit({ type: 'generating', done, total });
    const onProgress = (done: number, total: number): void => emit({ type: 'auditing', name: stage, done, total });
    const testSet = await resolveTestSet(tools, { onGenerate });
    const context = new AuditContext(tools, testSet, new ProblemResults(tools, force), onProgress);
    const add = (audit: Audit | undefined): void => {
      if (audit) audits.push({ ...audit, results: audit.results ?? context.audits.count(audit.name) });
    };
    add(await auditInputs(context));
    // The problem's code need not work on an invalid input, so the other audits would prove nothing.
    if (audits.every(passes)) {
      const submissionEvents = new EventBuffer(emit);
      const judging = markHandled(auditSubmissions(context, submissionEvents.emit));
      for (const [name, audit] of Object.entries(AUDITS)) {
        stage = name;
        add(await audit(context));
      }
      stage = 'submissions';
      submissionEvents.release();
      const outcome = await judging;
      add(outcome.audit);
      submissions = outcome.submissions;
      const lenient = await findAcceptedWrongOutputs(context, outcome.tools, outcome.judged);
      audits = audits.map((one) => (one.name === 'check' ? { ...one, findings: [...one.findings, ...lenient] } : one));
      stage = 'time-limit';
      const [timeAudit, report] = (await auditTimeLimit(context, outcome.tools, outcome.judged)) ?? [];
      add(timeAudit);
      timeLimit = report ?? null;
    }
  } catch (fault) {
    if (!(fault instanceof JudgeError)) throw fault;
    audits.push({ name: stage, scope: 'stopped here', findings: [error(fault.message)] });
    judgeError = true;
  }
  judgeError ||= submissions.some(({ result }) => result?.verdict === 'JE');
  return { problem: tools.problem.id, ok: audits.every(passes), judgeError, audits, submissions, timeLimit };
}

/** Checks that problems are sound, several at once. Each problem's events end with its verification, in the order given. */
export function verify(
  problems: Problem | readonly Problem[],
  options: VerifyOptions = {},
): AsyncGenerator<VerifyEvent, void> {
  const { timeLimit } = options;
  const limited = [problems].flat().map((problem) => applyOverrides(problem, { timeLimit }));
  return streamEvents(options, [], async (workspace, emit: Emit) => {
    const atOnce = Math.min(Math.max(2, workspace.jobs / 2), workspace.cache.countRoomForBuilds());
    const isFull: IsFull = (_, unfinished) => unfinished >= atOnce;
    const verifications = inOrderWithEvents(limited, isFull, emit, (problem, emitInTurn) =>
      workspace.withScope(problem.folder, (scope) =>
        verifyProblem(new ProblemTools(scope, problem), options, emitInTurn),
      ),
    );
    for await (const verification of verifications) emit({ type: 'verification', verification });
  });
}
