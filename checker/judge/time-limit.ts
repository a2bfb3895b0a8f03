import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { MAX } from '../base/limits.js';
import { UsageError } from '../base/errors.js';
import { displayPath, tryStat } from '../base/paths.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { type Solution, matchesPattern, mustBeAccepted } from '../problem/expectation.js';
import type { Timing } from '../problem/problem.js';
import { digest } from '../cache/cache.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { examinerOf } from '../run/execute.js';
import { sourceOf } from '../run/solutions.js';
import { Judging } from './judging.js';
import type { JudgeEvent, Result } from './result.js';

type Derivation = Omit<Extract<JudgeEvent, { type: 'timed' }>, 'type'>;

/** The same problem, with this time limit for good. */
export function withTimeLimit({ workspace, problem }: ProblemTools, timeSeconds: number): ProblemTools {
  const timing = problem.timing && { ...problem.timing, isDerived: false };
  return new ProblemTools(workspace, { ...problem, timing, limits: { ...problem.limits, timeSeconds } });
}

function isBoundBy({ expectations }: Solution, test: string): boolean {
  return expectations.some(({ bound, scope }) => bound === 'lower' && matchesPattern(scope, test));
}

function limitFor(cpuMs: number, { multiplier, resolution }: Timing): number {
  const steps = Math.max(1, Math.ceil((cpuMs * multiplier) / 1000 / resolution - 1e-9));
  return Math.min(MAX.timeSeconds, Number((steps * resolution).toPrecision(12)));
}

function stampsOf(path: string | undefined): unknown {
  const status = path === undefined ? undefined : tryStat(path);
  if (path === undefined || !status?.isDirectory()) return [status?.size, status?.mtimeMs];
  return listFilesBelow(path).map((name) => [name, stampsOf(join(path, name))]);
}

async function derive(
  code: ProblemTools,
  timing: Timing,
  examples: readonly Solution[],
  emit: (event: JudgeEvent) => void,
): Promise<Derivation> {
  const { folder, check, limits } = code.problem;
  const samples = code.problem.incomplete !== undefined;
  let slowest: Derivation | undefined;
  for (const example of examples) {
    const file = await sourceOf(code, example);
    if (typeof file === 'string') continue;
    const only = (test: string): boolean => isBoundBy(example, test);
    const under = (seconds: number): Promise<Result> =>
      new Judging(withTimeLimit(code, seconds), { all: true, samples, only, until: 'TLE' }, emit).judge(file, []);
    const isTooSlow = ({ tests }: Result): boolean => tests.some(({ verdict }) => verdict === 'TLE');
    // A program that an interactor has rejected may spin until its limit, so the long one is a second resort.
    const first = slowest && (await under(slowest.seconds));
    const result = first && !isTooSlow(first) ? first : await under(limits.timeSeconds);
    if (!slowest && (isTooSlow(result) || (mustBeAccepted(example) && result.verdict === 'JE'))) continue;
    for (const { verdict, cpuMs } of result.tests) {
      const counts = verdict !== 'TLE' && (verdict !== 'WA' || check.kind !== 'interactor');
      if (counts && cpuMs > (slowest?.cpuMs ?? -1))
        slowest = { seconds: limitFor(cpuMs, timing), submission: example.name, cpuMs };
    }
  }
  if (slowest) return slowest;
  throw new UsageError(
    `${displayPath(folder)}: it gives no time limit, and has no accepted submission that runs here to derive one from. Give --time-limit.`,
  );
}

/** The problem with its time limit. One that the package leaves to its submissions is measured once on each machine. */
export async function deriveTimeLimit(code: ProblemTools, emit: (event: JudgeEvent) => void): Promise<ProblemTools> {
  const { workspace, problem } = code;
  const { timing, check, stored } = problem;
  if (!timing?.isDerived) return code;
  const examples = (problem.examples ?? []).filter(({ expectations }) =>
    expectations.some(({ bound }) => bound === 'lower'),
  );
  const paths = [
    ...stored.map(({ input }) => input),
    ...examples.map(({ path }) => path),
    ...Object.values(problem.included ?? {}),
    'path' in check ? check.path : undefined,
  ];
  const key = digest(problem, paths.map(stampsOf), workspace.languages, cpus()[0]?.model);
  const folder = await workspace.cache.entry('time-limits', key, async (draft) => {
    // A check that does not build is the cause to report, not that nothing ran.
    await examinerOf(code);
    writeFileSync(join(draft, 'limit.json'), JSON.stringify(await derive(code, timing, examples, emit)));
  });
  const derivation = JSON.parse(readFileSync(join(folder, 'limit.json'), 'utf8')) as Derivation;
  emit({ type: 'timed', ...derivation });
  return withTimeLimit(code, derivation.seconds);
}
