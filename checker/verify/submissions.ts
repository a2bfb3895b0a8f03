import { sourceOf } from '../run/solutions.js';
import { Judging } from '../judge/judging.js';
import type { JudgeEvent, Result } from '../judge/result.js';
import { buildSubmission } from '../run/build-submission.js';
import { deriveTimeLimit, withTimeLimit } from '../judge/time-limit.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Solution, matchesPattern } from '../problem/expectation.js';
import { readSolutions, VERDICT_FOLDERS } from '../readers/icpc/solutions.js';
import type { Problem } from '../problem/problem.js';
import type { SourceFile } from '../program/source-file.js';
import { suggest } from '../base/suggest.js';
import { surpriseIn } from './expectation.js';
import type { Subject } from './subject.js';
import { type Audit, error, type Finding, type SubmissionAudit, warning } from './verification.js';

/** An accepted solution that needs more of the time limit than this may fail on a slower machine. */
const SAFE_SHARE = 0.5;

type Emit = (event: JudgeEvent) => void;

/** A package may keep folders that its tools pass over; in one of our own, that is a slip. */
function listSubmissions({ folder, examples, isForeign }: Problem, findings: Finding[]): readonly Solution[] {
  const all = examples ?? readSolutions(folder);
  if (isForeign) return all;
  const strays = all.filter(({ expectations }) => expectations.length === 0);
  for (const group of new Set(strays.map(({ name }) => name.slice(0, name.indexOf('/')))))
    findings.push(error(`submissions/${group} names no verdict. ${suggest(group, VERDICT_FOLDERS)}`));
  return all.filter((example) => !strays.includes(example));
}

/** The submission's file, built; or why it is skipped. A fault in its source is left for judging to report. */
async function built(code: ProblemTools, example: Solution, emit: Emit): Promise<SourceFile | string> {
  if (example.expectations.length === 0) return 'the package expects no verdict of it';
  const file = await sourceOf(code, example);
  const onCompile = (): void => emit({ type: 'compiling', submission: example.path });
  if (typeof file !== 'string') await buildSubmission(code, file, { onCompile }).catch(() => undefined);
  return file;
}

function findingsOf({ name, skipped, surprise, result }: SubmissionAudit, { limits, timing }: Problem): Finding[] {
  if (skipped !== undefined) return [warning(`${name} was skipped: ${skipped}`)];
  if (surprise !== undefined) return [error(`${name} ${surprise}`)];
  const { timeSeconds } = limits;
  const slowest = result?.verdict === 'AC' ? result.tests.reduce((a, b) => (b.cpuMs > a.cpuMs ? b : a)) : undefined;
  if (!slowest || slowest.cpuMs <= (timing ? 1 / timing.multiplier : SAFE_SHARE) * 1000 * timeSeconds) return [];
  return [warning(`${name} is near the time limit: ${slowest.cpuMs} ms of ${timeSeconds} s on test ${slowest.name}`)];
}

/** What must be too slow must be so by the package's margin, or a faster machine would accept it. */
async function marginFindings(
  code: ProblemTools,
  example: Solution,
  file: SourceFile,
  result: Result,
  emit: Emit,
): Promise<Finding[]> {
  const { timing, limits } = code.problem;
  if (!timing) return [];
  const seconds = Number((timing.margin * limits.timeSeconds).toPrecision(6));
  for (const { scope } of example.expectations.filter(({ bound }) => bound === 'upper')) {
    const slow = new Set(
      result.tests.flatMap(({ name, verdict }) => (verdict === 'TLE' && matchesPattern(scope, name) ? name : [])),
    );
    const selection = { all: true, only: (name: string) => slow.has(name), until: 'TLE' } as const;
    const { tests } = await new Judging(withTimeLimit(code, seconds), selection, emit).judge(file, []);
    if (tests.every(({ verdict }) => verdict !== 'TLE'))
      return [warning(`${example.name} is near the time limit: it would meet one of ${seconds} s`)];
  }
  return [];
}

/** Runs every submission on every test. All are built first, so that no compiler competes with a timed run. */
export async function auditSubmissions(subject: Subject, emit: Emit): Promise<[Audit, SubmissionAudit[]]> {
  const findings: Finding[] = [];
  const entries = await subject.each(listSubmissions(subject.code.problem, findings), async (example) => [
    { example, file: await built(subject.code, example, emit) },
  ]);
  const code = await deriveTimeLimit(subject.code, emit);
  const { problem } = code;
  const judging = new Judging(code, { all: true, keepsFeedback: true }, emit);
  const audits: SubmissionAudit[] = [];
  for (const { example, file } of entries) {
    const { name, expectations } = example;
    if (typeof file === 'string') {
      audits.push({ name, skipped: file });
      continue;
    }
    const result = await judging.judge(file, []);
    const surprise = surpriseIn(result, expectations, problem.scoring);
    audits.push({ name, result, surprise });
    if (surprise === undefined) findings.push(...(await marginFindings(code, example, file, result, emit)));
  }
  findings.push(...audits.flatMap((audit) => findingsOf(audit, problem)));
  if (!audits.some(({ result }) => result?.verdict === 'AC')) findings.push(warning('no submission is accepted'));
  const promise = problem.isForeign
    ? `what the package expects, in ${problem.limits.timeSeconds} s`
    : "their folders' verdicts";
  return [{ name: 'submissions', scope: `${audits.length} on every test, against ${promise}`, findings }, audits];
}
