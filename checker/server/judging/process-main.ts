/** A process that judges for the server, one order at a time. It ends when the server does, however that ends. */
import { messageOf } from '../../errors.js';
import { Cache } from '../../program/cache.js';
import { discard } from '../../scratch.js';
import { sweepBuilds } from './cache-room.js';
import type { Answer, Instruction } from './process.js';
import { type Assignment, work } from './work.js';

const SWEEP_EVERY = 100;

const cache = new Cache();
let current = new AbortController();
let working = Promise.resolve();
let orders = 0;

function answer(message: Answer): void {
  if (process.connected) process.send?.(message, () => undefined);
}

async function carryOut(assignment: Assignment): Promise<void> {
  current = new AbortController();
  try {
    if (++orders % SWEEP_EVERY === 0) sweepBuilds(cache);
    answer({ outcome: await work(assignment, current.signal, (progress) => answer({ progress })) });
  } catch (error) {
    answer({ failure: messageOf(error) });
  }
}

process.chdir(cache.scratch.path);
process.on('message', (instruction: Instruction) => {
  if (instruction === 'abort') current.abort();
  else working = carryOut(instruction);
});
process.on('disconnect', () => {
  current.abort();
  void working.then(() => {
    discard(cache.scratch.path);
    process.exit();
  });
});
