import { inOrder, inOrderWithEvents } from '../base/in-order.js';
import { suggest } from '../base/suggest.js';
import { ProblemJudge } from '../judge/problem-judge.js';
import type { JudgeEvent, Result } from '../judge/result.js';
import { deriveTimeLimit, withTimeLimit } from '../judge/time-limit.js';
import { matchesPattern, type Solution } from '../problem/expectation.js';
import { isPackage, type Problem } from '../problem/problem.js';
import type { SourceFile } from '../program/source-file.js';
import { listSolutions, VERDICT_FOLDERS } from '../readers/icpc/solutions.js';
import { buildSubmission } from '../run/build-submission.js';
import { findSolutionSource } from '../run/solutions.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { AuditContext } from './audit-context.js';
import { findUnmetExpectation } from './expectation.js';
import { type Audit, error, type Finding, type SubmissionAudit, warning } from './verification.js';

/** An accepted solution that needs more of the time limit than this may fail on a slower machine. */
const SAFE_SHARE = 0.5;

type Emit = (event: JudgeEvent) => void;

/** A package may have folders that its tools ignore. In a Grundy folder, one that names no verdict is a mistake. */
function findStrays(problem: Problem, solutions: readonly Solution[]): Solution[] {
  return isPackage(problem) ? [] : solutions.filter(({ expectations }) => expectations.length === 0);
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

function listFindings({ name, skipped, surprise, result }: SubmissionAudit, { limits, timing }: Problem): Finding[] {
  if (skipped !== undefined) return [warning(`${name} was skipped: ${skipped}`)];
  if (surprise !== undefined) return [error(`${name} ${surprise}`)];
  const timeSeconds = Number((limits.timeSeconds * (result?.timeFactor ?? 1)).toPrecision(6));
  const slowest = result?.verdict === 'AC' ? result.tests.reduce((a, b) => (b.cpuMs > a.cpuMs ? b : a)) : undefined;
  if (!slowest || slowest.cpuMs <= (timing ? 1 / timing.multiplier : SAFE_SHARE) * 1000 * timeSeconds) return [];
  return [warning(`${name} is near the time limit: ${slowest.cpuMs} ms of ${timeSeconds} s on test ${slowest.name}`)];
}

/** A solution that must be too slow must be so by the package's margin, or a faster machine would accept it. */
async function checkMargin(
  tools: ProblemTools,
  solution: Solution,
  file: SourceFile,
  result: Result,
  emit: Emit,
): Promise<Finding[]> {
  const { timing, limits } = tools.problem;
  if (!timing) return [];
  const seconds = Number((timing.margin * limits.timeSeconds).toPrecision(6));
  for (const { scope } of solution.expectations.filter(({ bound }) => bound === 'upper')) {
    const slow = new Set(
      result.tests.flatMap(({ name, verdict }) => (verdict === 'TLE' && matchesPattern(scope, name) ? name : [])),
    );
    const options = { all: true, only: (name: string) => slow.has(name), until: 'TLE' } as const;
    const { tests } = await new ProblemJudge(withTimeLimit(tools, seconds), options, emit).judge(file);
    if (tests.every(({ verdict }) => verdict !== 'TLE'))
      return [warning(`${solution.name} is near the time limit: it would meet one of ${seconds} s`)];
  }
  return [];
}

/** Runs every submission on every test, several submissions at once. */
export async function auditSubmissions(context: AuditContext, emit: Emit): Promise<[Audit, SubmissionAudit[]]> {
  const solutions = listSolutions(context.tools.problem);
  const strays = findStrays(context.tools.problem, solutions);
  const strayFolders = new Set(strays.map(({ name }) => name.slice(0, name.indexOf('/'))));
  const findings = Array.from(strayFolders, (name) =>
    error(`submissions/${name} names no verdict. ${suggest(name, VERDICT_FOLDERS)}`),
  );
  const tools = await deriveTimeLimit(context.tools, emit);
  const { problem, workspace } = tools;
  const judge = new ProblemJudge(tools, { all: true, keepsFeedback: true }, emit);

  const auditOne = async (solution: Solution, emitInTurn: Emit): Promise<[SubmissionAudit, Finding[]]> => {
    const { name, expectations } = solution;
    if (expectations.length === 0) return [{ name, skipped: 'the package expects no verdict of it' }, []];
    const file = await findSolutionSource(tools, solution);
    if (typeof file === 'string') return [{ name, skipped: file }, []];
    const result = await judge.judge(file, emitInTurn);
    const surprise = await findUnmetExpectation(tools, context.testSet, result, expectations);
    const marginFindings = surprise === undefined ? await checkMargin(tools, solution, file, result, emitInTurn) : [];
    return [{ name, result, surprise }, marginFindings];
  };
  const wanted = solutions.filter((solution) => !strays.includes(solution));
  const audits: SubmissionAudit[] = [];
  for await (const [audit, more] of inOrderWithEvents(wanted, workspace.createBuildWindow(), emit, auditOne)) {
    audits.push(audit);
    findings.push(...more);
  }

  findings.push(...audits.flatMap((audit) => listFindings(audit, problem)));
  if (!audits.some(({ result }) => result?.verdict === 'AC')) findings.push(warning('no submission is accepted'));
  const expected = isPackage(problem)
    ? `what the package expects, in ${problem.limits.timeSeconds} s`
    : "their folders' verdicts";
  return [{ name: 'submissions', scope: `${audits.length} on every test, against ${expected}`, findings }, audits];
}
