/** Compares the time limit with the submissions that must meet it and those that must not, and suggests a limit. */
import { computeLimit } from '../judge/time-limit.js';
import type { Timing } from '../problem/limits.js';
import type { TestResult } from '../run/result.js';
import { openTaskType } from '../run/task-type.js';
import { resolveTestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { AuditContext } from './audit-context.js';
import { findSlowest, shareOfLimit, SolutionTimer, type TimerContext } from './solution-timer.js';
import { listTimeBounds, type TimeBound } from './time-bounds.js';
import {
  type Audit,
  type Finding,
  type JudgedSolution,
  type Measurement,
  type TimeLimitReport,
  warning,
} from './verification.js';

type Margins = Omit<Timing, 'isDerived'>;

/** The ICPC package format's defaults, for a problem that has none of its own. */
const DEFAULT_MARGINS: Margins = { multiplier: 2, margin: 1.5, resolution: 1 };
const FINEST = 0.1;
/** In seconds. They are tried if no multiple of the resolution fits. */
const FINER_RESOLUTIONS = [0.5, FINEST];
/** How many times its limit a submission is given that should have met it. */
const ACCEPTED_FACTOR = 3;
/** A too-slow submission is given at most this many times its limit, or this many seconds if that is more. */
const MAX_FACTOR = 10;
const ROUNDING = 1e-6;

interface Bounded extends JudgedSolution {
  readonly bounds: readonly TimeBound[];
}

/** A solution with the time that comes closest to breaking one of its bounds. */
interface Timed extends JudgedSolution {
  readonly time: Measurement;
}

function findFastest(measurements: readonly Measurement[]): Measurement | undefined {
  return measurements.toSorted((a, b) => shareOfLimit(a) - shareOfLimit(b))[0];
}

function measureAll(
  context: AuditContext,
  timerContext: TimerContext,
  solutions: readonly Bounded[],
  kind: TimeBound['kind'],
  factor: number,
): Promise<Timed[]> {
  return context.collect(solutions, async (judged) => {
    const timer = new SolutionTimer(timerContext, judged, factor);
    const times: Measurement[] = [];
    try {
      for (const bound of judged.bounds) if (bound.kind === kind) times.push(await timer.measure(bound));
    } finally {
      timer.close();
    }
    const time = kind === 'lower' ? findSlowest(times) : findFastest(times);
    return time ? [{ ...judged, time }] : [];
  });
}

/** The lowest limits that leave room for the slowest accepted run, the roundest first. None is above a limit that does. */
function listCandidates(slowest: Measurement | undefined, seconds: number, margins: Margins): number[] {
  if (!slowest || slowest.stopped) return [];
  const { multiplier, resolution } = margins;
  const share = shareOfLimit(slowest);
  return [resolution, ...FINER_RESOLUTIONS.filter((finer) => finer < resolution)]
    .map((step) => computeLimit(1000 * share * seconds, { multiplier, resolution: step }))
    .map((candidate) => (multiplier * share <= 1 ? Math.min(candidate, seconds) : candidate));
}

function describeNearMiss({ submission, test, group, cpuMs, limitSeconds }: Measurement, rule: string): Finding {
  const place = group === undefined ? `test ${test}` : `test ${test} of ${group}`;
  return warning(`${submission} is near the time limit: ${cpuMs} ms of ${limitSeconds} s on ${place}. ${rule}`);
}

/** A solution that is on the wrong side of the limit has an error already. */
function listNearMisses(accepted: readonly Timed[], tooSlow: readonly Timed[], margins: Margins): Finding[] {
  const { multiplier, margin } = margins;
  const toMs = (seconds: number): number => Math.round(1000 * seconds);
  return [
    ...accepted
      .filter(({ surprise, time }) => surprise === undefined && multiplier * shareOfLimit(time) > 1 + ROUNDING)
      .map(({ time }) => describeNearMiss(time, `It should take at most ${toMs(time.limitSeconds / multiplier)} ms.`)),
    ...tooSlow
      .filter(({ surprise, time }) => surprise === undefined && !time.stopped && shareOfLimit(time) < margin)
      .map(({ time }) => describeNearMiss(time, `It should take at least ${toMs(time.limitSeconds * margin)} ms.`)),
  ];
}

/** The end of the audit's scope, and a warning if it is certain that no limit fits. */
function conclude(report: TimeLimitReport): [string, Finding[]] {
  const { seconds, multiplier, margin, slowestAccepted, fastestTooSlow, suggestedSeconds } = report;
  if (suggestedSeconds !== null) return [`the suggested limit is ${suggestedSeconds} s`, []];
  if (!slowestAccepted || !fastestTooSlow || fastestTooSlow.stopped) return ['no limit can be suggested', []];
  const lowest = computeLimit(1000 * shareOfLimit(slowestAccepted) * seconds, { multiplier, resolution: FINEST });
  const highest = Number(((shareOfLimit(fastestTooSlow) * seconds) / margin).toPrecision(3));
  const low = `${lowest} s or more for ${slowestAccepted.submission}`;
  const high = `${highest} s or less for ${fastestTooSlow.submission}`;
  return ['no limit separates the submissions', [warning(`no safe limit was found: it must be ${low}, and ${high}`)]];
}

/** `tools` has the limit that the solutions were judged with. */
export async function auditTimeLimit(
  context: AuditContext,
  tools: ProblemTools,
  judged: readonly JudgedSolution[],
): Promise<[Audit, TimeLimitReport] | undefined> {
  const { problem } = tools;
  const testSet = tools === context.tools ? context.testSet : await resolveTestSet(tools);
  const solutions = judged.map((one) => ({ ...one, bounds: listTimeBounds(problem, testSet, one) }));
  if (solutions.every(({ bounds }) => bounds.length === 0)) return undefined;
  const reruns: TestResult[] = [];
  const timerContext: TimerContext = {
    taskType: await openTaskType(tools),
    tests: new Map(testSet.tests.map((test) => [test.name, test])),
    resultCache: await context.submissions.open(tools),
    onRun: (result) => reruns.push(result),
  };
  const limits = [...new Set(testSet.tests.map((test) => test.limits.timeSeconds))].sort((a, b) => b - a);
  const [seconds = problem.limits.timeSeconds] = limits;
  const margins = problem.timing ?? DEFAULT_MARGINS;
  const { multiplier, margin } = margins;

  const accepted = await measureAll(context, timerContext, solutions, 'lower', ACCEPTED_FACTOR);
  const slowest = findSlowest(accepted.map(({ time }) => time));
  const candidates = listCandidates(slowest, seconds, margins);
  // A too-slow solution runs just long enough to show that it keeps the margin, at this limit and at the suggested one.
  const maxFactor = MAX_FACTOR / Math.min(1, seconds);
  const factor = Math.max(margin, Math.min(maxFactor, (margin * (candidates[0] ?? 0)) / seconds));
  const tooSlow = await measureAll(context, timerContext, solutions, 'upper', factor);
  const fastest = findFastest(tooSlow.map(({ time }) => time));
  // The times are whole milliseconds.
  const ceiling = fastest ? (shareOfLimit({ ...fastest, cpuMs: fastest.cpuMs + 1 }) * seconds) / margin : Infinity;

  const report: TimeLimitReport = {
    seconds,
    multiplier,
    margin,
    slowestAccepted: slowest ?? null,
    fastestTooSlow: fastest ?? null,
    suggestedSeconds: candidates.find((candidate) => candidate <= ceiling) ?? null,
  };
  const [conclusion, findings] = conclude(report);
  const audit: Audit = {
    name: 'time-limit',
    scope: `${seconds} s${limits.length > 1 ? ' on the tests with the most time' : ''}; ${conclusion}`,
    findings: [...listNearMisses(accepted, tooSlow, margins), ...findings],
    ...(reruns.length > 0 && { results: context.submissions.count(reruns) }),
  };
  return [audit, report];
}
