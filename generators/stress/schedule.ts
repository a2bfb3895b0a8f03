import type { Random } from '../base/random.js';
import type { Scale } from '../format/random-chooser.js';

/** Above 10^6, the largest count that problems commonly allow. */
export const MAX_SIZE = 2 ** 20;

const SMALL_SIZE = 10;
const RUNS_PER_SMALL_SIZE = 4;
const RUNS_PER_DOUBLING = 8;
const FEW_BITS = [1, 2, 3, 4, 5, 8];

function sizeAt(run: number, random: Random): number {
  const sinceSmall = run - SMALL_SIZE * RUNS_PER_SMALL_SIZE;
  if (sinceSmall < 0) return 1 + Math.floor(run / RUNS_PER_SMALL_SIZE);
  const doublings = Math.floor(sinceSmall / RUNS_PER_DOUBLING) + 1;
  const ceiling = SMALL_SIZE * 2 ** Math.min(doublings, 32);
  if (ceiling < 2 * MAX_SIZE && run % 4 === 0) return Math.min(ceiling, MAX_SIZE);
  // Each doubling of the size gets half as many runs, and so about the same time.
  return Math.min(Math.floor(4 / (1 - random.real(0, 1))), ceiling, MAX_SIZE);
}

/** How large a run's input may be: small, then doubling to the largest, then mostly small again. Runs count from 0. */
export function scaleAt(run: number, random: Random, maxScale: Scale): Scale {
  const bits = Math.min(random.chance(0.3) ? random.pick(FEW_BITS) : Infinity, 2 + run, maxScale.bits);
  return { size: Math.min(sizeAt(run, random), maxScale.size), bits };
}
