/** Loads the problem that a test is judged on. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cache, digest } from '../cache/cache.js';
import { NO_CHECK, STREAMS } from '../problem/check.js';
import { DEFAULT_LIMITS } from '../problem/limits.js';
import { EMPTY_PARTS, type Problem } from '../problem/problem.js';
import { loadProblem } from '../readers/load.js';
import { applyOverrides, type Overrides } from '../readers/overrides.js';
import { withSavedTests } from '../stress/regressions.js';
import { parseNumber, type Target } from './plan.js';

const STANDALONE = 'standalone';

async function createStandaloneProblem(cache: Cache): Promise<Problem> {
  const folder = await cache.entry(STANDALONE, digest(STANDALONE), (draft) => {
    writeFileSync(join(draft, 'empty'), '');
  });
  const empty = join(folder, 'empty');
  return {
    ...EMPTY_PARTS,
    id: STANDALONE,
    folder,
    origin: { format: 'none', isTrusted: true },
    io: STREAMS,
    check: NO_CHECK,
    limits: { ...DEFAULT_LIMITS, outputMib: 256 },
    tests: { stored: [{ name: 'run', isSample: true, input: empty, answer: empty }], scripted: [], generators: [] },
  };
}

/** The user's limits go before the test's own. As in those tools, a problem's checker makes ERROR needless. */
export async function loadTarget(
  cache: Cache,
  { path, timeLimit, memoryLimit, error }: Target,
  user: Pick<Overrides, 'timeLimit' | 'memoryLimit'>,
): Promise<Problem> {
  const problem = path === undefined ? await createStandaloneProblem(cache) : withSavedTests(await loadProblem(path));
  return applyOverrides(problem, {
    timeLimit: user.timeLimit ?? timeLimit,
    memoryLimit: user.memoryLimit ?? memoryLimit,
    tolerance: problem.check.kind === 'comparison' ? parseNumber('ERROR', error) : undefined,
  });
}
