/** Verifies a problem, in the background process. */
import { relative } from 'node:path';
import { errorMessage, JudgeError, UsageError } from '../../base/errors.js';
import { type Message, msg } from '../../i18n/message.js';
import type { Result } from '../../judge/result.js';
import type { Problem } from '../../problem/problem.js';
import type { WorkspaceOptions } from '../../program/workspace.js';
import { auditStatements } from '../../statement/audit.js';
import { hasReference } from '../../stress/answers.js';
import type { Verification } from '../../verify/verification.js';
import { verify } from '../../verify/verify.js';
import { applyEdits } from '../judging/edits.js';
import { loadLayers } from '../judging/problem-files.js';
import type { ProblemLocation, TaskOptions } from '../judging/request.js';
import type { Finding, VerifyResult } from '../store/verifications.js';
import { hidePaths, hidePathsInMessage } from './hide-paths.js';

/** An audit's own text is in English, as a compiler's is. */
function introduce(audit: string, text: string): Message {
  if (audit === 'submissions') return msg('Solutions: {text}', { text });
  if (audit === 'time-limit') return msg('Time limit: {text}', { text });
  if (audit === 'check') return msg('Checker: {text}', { text });
  return msg('Tests: {text}', { text });
}

function describeFailure(result: Result | undefined): Message | undefined {
  if (result?.verdict === 'CE') return msg('The right solution does not compile: {text}', { text: result.message });
  const failed = result?.tests.find(({ verdict }) => verdict !== 'AC');
  if (!failed) return undefined;
  const { verdict, name, message } = failed;
  return msg('The right solution gets {verdict} on test {name}: {text}', { verdict, name, text: message });
}

async function runAudits(problem: Problem, options: WorkspaceOptions): Promise<Verification> {
  // If no limit could be derived, the solutions run under its cap, which shows what is wrong with them.
  const timeLimit = problem.timing?.isDerived ? problem.limits.timeSeconds : undefined;
  for await (const event of verify(problem, { ...options, timeLimit, jobs: 1 }))
    if (event.type === 'verification') return event.verification;
  throw new JudgeError('the verification ended with no result');
}

/** `verify` stops at a fault of a validator. Judging runs no validator, so what else is wrong must be found too. */
async function runAllAudits(problem: Problem, options: WorkspaceOptions): Promise<Verification> {
  const first = await runAudits(problem, options);
  if (first.audits.length > 1 || first.ok || problem.validation.validators.length === 0) return first;
  const rest = await runAudits({ ...problem, validation: { validators: [], tests: [] } }, options);
  return { ...rest, audits: [...first.audits, ...rest.audits.filter(({ name }) => name !== 'inputs')] };
}

export async function verifyStatements(location: ProblemLocation): Promise<VerifyResult> {
  const { original, layer } = await loadLayers(location);
  const messages = await auditStatements(applyEdits({ original, layer }, location.timeLimit));
  // A statement in the edit layer is named by its path from the problem's folder.
  const toLayer = layer && layer.folder !== original.folder ? relative(original.folder, layer.folder) : undefined;
  return {
    findings: messages.map((message) => ({ severity: 'error', message: hidePathsInMessage(message, [toLayer]) })),
  };
}

export async function verifyPrograms(location: ProblemLocation, options: TaskOptions): Promise<VerifyResult> {
  const { original, layer } = await loadLayers(location);
  const problem = applyEdits({ original, layer }, location.timeLimit);
  const folders = [problem.folder, layer?.folder];
  const findings: Finding[] = [];
  try {
    const { audits, submissions } = await runAllAudits(problem, options);
    const given = submissions.find(({ name }) => name === layer?.edits.solution?.file);
    const ownFailure = submissions.length === 1 ? describeFailure(given?.result) : undefined;
    if (ownFailure) findings.push({ severity: 'error', message: hidePathsInMessage(ownFailure, folders) });
    // The server has its own words for a problem with no solution, or with only a failing one from its admin.
    const isWorded = submissions.length === 0 || ownFailure !== undefined;
    for (const audit of audits.filter(({ name }) => name !== 'submissions' || !isWorded)) {
      for (const { severity, message } of audit.findings)
        findings.push({ severity, message: introduce(audit.name, hidePaths(message, folders)) });
    }
    const isWrong = given?.result?.tests.some(({ verdict }) => verdict === 'WA') === true;
    const solutions = problem.solutions?.filter(({ name }) => name !== given?.name);
    return { findings, solutionFails: isWrong && !hasReference({ ...problem, solutions }) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const message = introduce('tests', hidePaths(errorMessage(error), folders));
    return { findings: [{ severity: 'error', message }] };
  }
}
