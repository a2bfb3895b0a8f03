import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../base/errors.js';
import { MAX } from '../base/limits.js';
import { displayPath, tryStat } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import { digest } from '../cache/cache.js';
import { matchesPattern, mustBeAccepted, type Solution } from '../problem/expectation.js';
import type { Timing } from '../problem/limits.js';
import { listJudgingCode } from '../problem/problem.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { findSolutionSource } from '../run/solutions.js';
import { openTaskType } from '../run/task-type.js';
import { ProblemTools } from '../tools/problem-tools.js';
import type { TestResultCache } from './options.js';
import { ProblemJudge } from './problem-judge.js';
import type { JudgeEvent, Result } from './result.js';

const KIND = 'time-limits';

type OpenResultCache = (tools: ProblemTools) => Promise<TestResultCache>;
type Derivation = Omit<Extract<JudgeEvent, { type: 'timed' }>, 'type'>;

/** The same problem, with this time limit in place of a derived one. */
function withTimeLimit({ workspace, problem }: ProblemTools, timeSeconds: number): ProblemTools {
  const timing = problem.timing && { ...problem.timing, isDerived: false };
  return new ProblemTools(workspace, { ...problem, timing, limits: { ...problem.limits, timeSeconds } });
}

function mustMeetLimit({ expectations }: Solution, test: string): boolean {
  return expectations.some(({ bound, scope }) => bound === 'lower' && matchesPattern(scope, test));
}

/** The lowest limit that leaves a run of this length its room. */
export function computeLimit(
  cpuMs: number,
  { multiplier, resolution }: Pick<Timing, 'multiplier' | 'resolution'>,
): number {
  const steps = Math.max(1, Math.ceil((cpuMs * multiplier) / 1000 / resolution - 1e-9));
  return Math.min(MAX.timeSeconds, Number((steps * resolution).toPrecision(12)));
}

function readFileStamps(path: string): unknown {
  const status = tryStat(path);
  if (!status?.isDirectory()) return [status?.size, status?.mtimeMs];
  return listFilesBelow(path).map((name) => [name, readFileStamps(join(path, name))]);
}

async function measureSolutions(
  tools: ProblemTools,
  timing: Timing,
  solutions: readonly Solution[],
  emit: (event: JudgeEvent) => void,
  openResultCache?: OpenResultCache,
): Promise<Derivation> {
  // If the checker does not build, report that rather than that no solution ran.
  await openTaskType(tools);
  const { folder, io, limits } = tools.problem;
  const samples = tools.problem.tests.incomplete !== undefined;
  let slowest: Derivation | undefined;
  for (const solution of solutions) {
    const file = await findSolutionSource(tools, solution);
    if (typeof file === 'string') continue;
    const only = (test: string): boolean => mustMeetLimit(solution, test);
    const options = { all: true, samples, only, until: 'TLE', keepsFeedback: true } as const;
    const judgeWithLimit = async (seconds: number): Promise<Result> => {
      const timed = withTimeLimit(tools, seconds);
      return new ProblemJudge(timed, { ...options, resultCache: await openResultCache?.(timed) }, emit).judge(file);
    };
    const isTooSlow = ({ tests }: Result): boolean => tests.some(({ verdict }) => verdict === 'TLE');
    // A program that an interactor has rejected may spin until its limit, so the long limit is tried last.
    const first = slowest && (await judgeWithLimit(slowest.seconds));
    const result = first && !isTooSlow(first) ? first : await judgeWithLimit(limits.timeSeconds);
    if (!slowest && (isTooSlow(result) || (mustBeAccepted(solution) && result.verdict === 'JE'))) continue;
    for (const { verdict, cpuMs } of result.tests) {
      const counts = verdict !== 'TLE' && (verdict !== 'WA' || io.kind !== 'interactive');
      if (counts && cpuMs > (slowest?.cpuMs ?? -1))
        slowest = { seconds: computeLimit(cpuMs, timing), submission: solution.name, cpuMs };
    }
  }
  if (slowest) return slowest;
  throw new UsageError(
    `${displayPath(folder)}: it gives no time limit, and has no accepted submission that runs here to derive one from. Give --time-limit.`,
  );
}

/**
 * The problem with its time limit. One that the package leaves to its submissions is measured once on each machine.
 * With `openResultCache` it is worked out afresh from the results there, and replaces the limit that was kept.
 */
export async function deriveTimeLimit(
  tools: ProblemTools,
  emit: (event: JudgeEvent) => void,
  openResultCache?: OpenResultCache,
): Promise<ProblemTools> {
  const { workspace, problem } = tools;
  const { timing, tests } = problem;
  if (!timing?.isDerived) return tools;
  const solutions = (problem.solutions ?? []).filter(({ expectations }) =>
    expectations.some(({ bound }) => bound === 'lower'),
  );
  const paths = [
    ...tests.stored.map(({ input }) => input),
    ...solutions.map(({ path }) => path),
    ...Object.values(problem.build.included ?? {}),
    ...listJudgingCode(problem).map(({ path }) => path),
  ];
  const key = digest(problem, paths.map(readFileStamps), workspace.languages, cpus()[0]?.model);
  const measure = (): Promise<Derivation> => measureSolutions(tools, timing, solutions, emit, openResultCache);
  const fresh = openResultCache && (await measure());
  const path = join(workspace.cache.pathOf(KIND, key), 'limit.json');
  const readKept = (): Derivation => JSON.parse(readFileSync(path, 'utf8')) as Derivation;
  if (fresh && workspace.cache.has(KIND, key) && readKept().seconds !== fresh.seconds) discard(dirname(path));
  await workspace.cache.entry(KIND, key, async (draft) => {
    writeFileSync(join(draft, basename(path)), JSON.stringify(fresh ?? (await measure())));
  });
  const derivation = fresh ?? readKept();
  emit({ type: 'timed', ...derivation });
  return withTimeLimit(tools, derivation.seconds);
}
