import { inOrder, inOrderWithEvents } from '../base/in-order.js';
import { suggest } from '../base/suggest.js';
import { ProblemJudge } from '../judge/problem-judge.js';
import type { JudgeEvent } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import type { Solution } from '../problem/expectation.js';
import { isPackage, type Problem } from '../problem/problem.js';
import { listIdleKeys, listSolutions, VERDICT_FOLDERS } from '../readers/icpc/solutions.js';
import { buildSubmission } from '../run/build-submission.js';
import { findSolutionSource } from '../run/solutions.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { AuditContext } from './audit-context.js';
import { findUnmetExpectation } from './expectation.js';
import { listSuspectTests } from './suspect-tests.js';
import { type Audit, error, type Finding, type JudgedSolution, type SubmissionAudit, warning } from './verification.js';

type Emit = (event: JudgeEvent) => void;

export interface SubmissionsOutcome {
  readonly audit: Audit;
  readonly submissions: readonly SubmissionAudit[];
  readonly judged: readonly JudgedSolution[];
  /** The problem with the time limit that they were judged with. */
  readonly tools: ProblemTools;
}

/** A package may have folders that its tools ignore. In a Grundy folder, one that names no verdict is a mistake. */
function findStrays(problem: Problem, solutions: readonly Solution[]): Solution[] {
  return isPackage(problem) ? [] : solutions.filter(({ expectations }) => expectations.length === 0);
}

/** After a typing mistake or a renamed file, an expected score would go unchecked. */
function warnOfIdleKeys(problem: Problem, solutions: readonly Solution[]): Finding[] {
  const names = solutions.map(({ name }) => name);
  return (isPackage(problem) ? [] : listIdleKeys(problem, solutions)).map((key) =>
    warning(`"${key}" in submissions.yaml matches no submission. ${suggest(key, names)}`),
  );
}

/** Compiles the problem's submissions into the cache. A compile error is left for judging to report. */
export async function prebuildSolutions(tools: ProblemTools, emit: Emit): Promise<void> {
  const builds = inOrder(listSolutions(tools.problem), tools.workspace.createBuildWindow(), async (solution) => {
    const file = solution.expectations.length > 0 ? await findSolutionSource(tools, solution) : undefined;
    const onCompile = (): void => emit({ type: 'compiling', submission: solution.path });
    if (typeof file === 'object') await buildSubmission(tools, file, { onCompile }).catch(() => undefined);
  });
  while (!(await builds.next()).done);
}

function listFindings({ name, skipped, surprise }: SubmissionAudit): Finding[] {
  if (skipped !== undefined) return [warning(`${name} was skipped: ${skipped}`)];
  return surprise === undefined ? [] : [error(`${name} ${surprise}`)];
}

/** Runs every submission on every test for which it has no result yet, several submissions at once. */
export async function auditSubmissions(context: AuditContext, emit: Emit): Promise<SubmissionsOutcome> {
  const solutions = listSolutions(context.tools.problem);
  const strays = findStrays(context.tools.problem, solutions);
  const strayFolders = new Set(strays.map(({ name }) => name.slice(0, name.indexOf('/'))));
  const findings = Array.from(strayFolders, (name) =>
    error(`submissions/${name} names no verdict. ${suggest(name, VERDICT_FOLDERS)}`),
  );
  const tools = await deriveTimeLimit(context.tools, emit, (timed) => context.submissions.open(timed));
  const { problem, workspace } = tools;
  const resultCache = await context.submissions.open(tools);
  const judge = new ProblemJudge(tools, { all: true, keepsFeedback: true, resultCache }, emit);

  const auditOne = async (solution: Solution, emitInTurn: Emit): Promise<[SubmissionAudit, JudgedSolution?]> => {
    const { name, expectations } = solution;
    if (expectations.length === 0) return [{ name, skipped: 'the package expects no verdict of it' }];
    const file = await findSolutionSource(tools, solution);
    if (typeof file === 'string') return [{ name, skipped: file }];
    const result = await judge.judge(file, emitInTurn);
    const surprise = await findUnmetExpectation(tools, context.testSet, result, expectations);
    const run = { solution, file, result, surprise };
    // A failure from an earlier run may be a busy machine's doing, so it must happen again to cause an error.
    const suspects = await listSuspectTests(tools, context.testSet, run);
    if (context.submissions.reject(suspects)) return auditOne(solution, emitInTurn);
    context.results.save();
    return [{ name, result, surprise, results: context.submissions.count(result.tests) }, run];
  };
  const wanted = solutions.filter((solution) => !strays.includes(solution));
  const submissions: SubmissionAudit[] = [];
  const judged: JudgedSolution[] = [];
  for await (const [audit, run] of inOrderWithEvents(wanted, workspace.createBuildWindow(), emit, auditOne)) {
    submissions.push(audit);
    if (run) judged.push(run);
  }

  findings.push(...submissions.flatMap(listFindings), ...warnOfIdleKeys(problem, solutions));
  if (!judged.some(({ result }) => result.verdict === 'AC')) findings.push(warning('no submission is accepted'));
  const expected = isPackage(problem)
    ? `what the package expects, in ${problem.limits.timeSeconds} s`
    : "their folders' verdicts";
  const audit = {
    name: 'submissions',
    scope: `${submissions.length} on every test, against ${expected}`,
    findings,
    results: context.submissions.count(judged.flatMap(({ result }) => result.tests)),
  };
  return { audit, submissions, judged, tools };
}
