import { randomInt } from 'node:crypto';
import type { Command } from 'commander';
import { UsageError } from '../base/errors.js';
import { discard } from '../base/scratch.js';
import { Cache } from '../cache/cache.js';
import { getTitle, type Problem } from '../problem/problem.js';
import { loadProblem } from '../readers/load.js';
import { oneLine } from '../report/text.js';
import { buildBundle } from '../tools/bundle.js';
import { ModuleThread } from '../tools/module-thread.js';
import type { Bundle } from '../tools/thread/modules.js';
import { interruption } from './interruption.js';
import { Match } from './match.js';
import { examples, wholeNumber } from './options.js';
import { style } from './output.js';
import { readLines } from './read-lines.js';

const RANDOM_SEEDS = 100_000;

interface Flags {
  readonly second?: boolean;
  readonly seed?: number;
}

async function bundleBoard({ id, modules: { board } }: Problem): Promise<Bundle> {
  if (board === undefined) throw new UsageError(`${id} has no play.ts, so it can't be played`);
  const cache = new Cache();
  return buildBundle(cache, board).finally(() => discard(cache.scratch.path));
}

async function run(name: string, position: string[], { second, seed = randomInt(RANDOM_SEEDS) }: Flags): Promise<void> {
  const problem = await loadProblem(name);
  const words = position.join(' ').match(/\S+/g) ?? [];
  const title =
    style.paint.bold(oneLine(getTitle(problem))) + (words.length > 0 ? '' : style.paint.dim(`  seed ${seed}`));
  const thread = new ModuleThread(problem.limits);
  interruption.addEventListener('abort', () => void thread.close());
  try {
    const match = new Match(thread, await bundleBoard(problem));
    await match.open(title, words, seed, second === true);
    await match.playOut(readLines());
    interruption.throwIfAborted();
  } finally {
    await thread.close();
  }
}

export function addPlay(grundy: Command): void {
  grundy
    .command('play')
    .description('play a game in the terminal against perfect play')
    .argument('<game>', 'a bundled id, or a problem folder that has a play.ts')
    .argument('[position...]', "where to start, as the game's help says (default: one that the first player can win)")
    .option('--second', 'let Grundy move first')
    .option('--seed <n>', 'picks the start, where no position is given', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .addHelpText('after', examples('play nim', 'play nim 1 2 3 --second', 'play fibonacci-nim --seed 7'))
    .action(run);
}
