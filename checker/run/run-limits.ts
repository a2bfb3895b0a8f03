import { KIB, MIB } from '../base/limits.js';
import type { Limits } from '../problem/limits.js';
import type { RunLimits } from '../sandbox/run.js';

const THREADS = 64;
const MIN_OUTPUT_MIB = 8;

export function toRunLimits({ timeSeconds, memoryMib }: Limits): RunLimits {
  const cpuMs = Math.max(1, Math.round(1000 * timeSeconds));
  return { cpuMs, wallMs: 2 * cpuMs + 1000, memoryKb: Math.ceil(KIB * memoryMib), threads: THREADS, diskBytes: 0 };
}

export function computeOutputLimit({ outputMib, minOutputMib = MIN_OUTPUT_MIB }: Limits, answerBytes: number): number {
  return outputMib === undefined ? Math.max(MIB * minOutputMib, 2 * answerBytes) : Math.ceil(MIB * outputMib);
}
