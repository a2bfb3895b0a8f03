/** Finds the mistakes that a problem's tests miss, and the tests that catch them. docs/harden.md describes the steps. */
import { randomInt } from 'node:crypto';
import { displayPath } from '../base/paths.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import type { Problem } from '../problem/problem.js';
import { withWorkspace } from '../program/workspace.js';
import { applyOverrides } from '../readers/overrides.js';
import { SEEDS } from '../stress/stress.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { Clock } from './clock.js';
import { Hardener } from './hardener.js';
import { DEFAULT_MAX_TESTS, DEFAULT_SECONDS, type HardenOptions, type Listener } from './options.js';
import { prepare } from './prepare.js';
import { type Hardening, summarize } from './result.js';

const PROGRESS_MS = 100;

/** Once the search has begun, `options.signal` ends it early, and the result has the best that was found. */
export async function harden(problem: Problem, options: HardenOptions, listener: Listener): Promise<Hardening> {
  const { seconds = DEFAULT_SECONDS, maxTests = DEFAULT_MAX_TESTS, seed = randomInt(SEEDS), signal } = options;
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    listener.warn(message);
  };
  const preparing = new AbortController();
  const abandon = (): void => preparing.abort();
  signal?.addEventListener('abort', abandon);
  const userPrograms = [options.generator, ...(options.solutions ?? [])];
  return withWorkspace({ ...options, userPrograms, signal: preparing.signal }, [problem.folder], async (workspace) => {
    const tools = await deriveTimeLimit(new ProblemTools(workspace, applyOverrides(problem, options)), () =>
      listener.onStage('deriving the time limit'),
    );
    const prepared = await prepare(tools, options, seed, { ...listener, warn });
    signal?.removeEventListener('abort', abandon);
    const clock = new Clock(seconds, signal);
    const hardener = new Hardener(prepared, clock);
    const timer = setInterval(() => {
      const { stage, survivors, exposed } = hardener;
      const label = `s, ${stage}: ${survivors.length} survive, ${exposed.length} exposed`;
      listener.onStage(label, Math.floor(clock.elapsedMs / 1000), Math.ceil(seconds));
    }, PROGRESS_MS);
    const choices = await hardener.run(maxTests).finally(() => clearInterval(timer));
    return {
      problem: problem.id,
      suspects: options.submissions ? 'submissions' : 'mutants',
      solutions: prepared.solutions.map(({ submission }) => displayPath(submission.file.path)),
      presentTests: prepared.tests.length,
      seed,
      seconds: Math.round(clock.elapsedMs) / 1000,
      runs: hardener.search.drawn.length,
      format: prepared.format?.inferred?.text,
      ...summarize(prepared.suspects, choices, prepared.rejected),
      disputes: [...prepared.approver.disputes.values()],
      warnings,
    };
  });
}
