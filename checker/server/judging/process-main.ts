/** A process that judges for a server or a worker, one order at a time. It ends when they do, however they end. */
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorMessage, UsageError } from '../../base/errors.js';
import { Cache, cacheFolder } from '../../cache/cache.js';
import { dropAllLeases } from '../../cache/leases.js';
import { configPath } from '../../program/config.js';
import { Gate } from '../../sandbox/gate.js';
import type { Answer, Errand, Instruction } from './process.js';
import { readTimed, work } from './work.js';

const cache = new Cache();
let current = new AbortController();
let gate: Gate | undefined;
let working = Promise.resolve();

function answer(message: Answer): void {
  if (process.connected) process.send?.(message, () => undefined);
}

async function carryOut(errand: Errand): Promise<void> {
  current = new AbortController();
  const { signal } = current;
  gate = 'judge' in errand ? new Gate(errand.judge.jobs, (news) => answer({ news })) : undefined;
  try {
    // The cache may have been deleted since the last order, and the working folder with it.
    mkdirSync(cache.scratch.path, { recursive: true, mode: 0o700 });
    process.chdir(cache.scratch.path);
    const value = await ('read' in errand
      ? readTimed(errand.read, { ...errand.confinement, signal })
      : work(errand.judge, { signal, gate }, (progress) => answer({ progress })));
    answer({ value });
  } catch (error) {
    answer({ failure: errorMessage(error), isUsage: error instanceof UsageError });
  } finally {
    dropAllLeases();
  }
}

// These may be relative to the working folder, which is about to change.
process.env.GRUNDY_CACHE = cacheFolder();
if (process.env.GRUNDY_CONFIG) process.env.GRUNDY_CONFIG = resolve(configPath());

process.on('message', (instruction: Instruction) => {
  if (instruction === 'abort') current.abort();
  else if ('gate' in instruction) gate?.set(instruction.gate);
  else working = carryOut(instruction);
});
process.on('disconnect', () => {
  current.abort();
  void working.then(() => {
    cache.close();
    process.exit();
  });
});
