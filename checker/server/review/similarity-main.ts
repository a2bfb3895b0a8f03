/** The entry point of the thread that compares a contest's sources. */
import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { installPath } from '../../base/install.js';
import type { compareSources } from '../../similar/compare.js';
import type { Passage, StudentSource } from '../../similar/similarity.js';

export interface ComparisonTask {
  /** The sources for each problem. */
  readonly problems: readonly (readonly StudentSource[])[];
  readonly maxPairs: number;
}

export interface FoundPair {
  /** The paths of the sources. */
  readonly a: string;
  readonly b: string;
  readonly similarity: number;
  readonly passages: Passage[];
}

async function compare({ problems, maxPairs }: ComparisonTask): Promise<FoundPair[]> {
  const similar = (await import(installPath('dist', 'similar.cjs'))) as { compareSources: typeof compareSources };
  return problems
    .flatMap((sources) => {
      const { pairs, findPassages } = similar.compareSources(sources, []);
      return pairs.slice(0, maxPairs).map((pair) => ({ pair, findPassages }));
    })
    .sort((x, y) => y.pair.similarity - x.pair.similarity)
    .slice(0, maxPairs)
    .map(({ pair, findPassages }) => ({
      a: pair.a.path,
      b: pair.b.path,
      similarity: pair.similarity,
      passages: findPassages(pair),
    }));
}

// On Linux a priority belongs to one thread, so the server keeps its own.
if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);
void compare(workerData as ComparisonTask).then((pairs) => parentPort?.postMessage(pairs));
