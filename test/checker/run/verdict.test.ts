import { expect, test } from 'vitest';
import { type Ending, failureOf } from '../../../checker/run/verdict.js';

const LIMITS = { cpuMs: 1000, wallMs: 3000, memoryKb: 1024, threads: 64, diskBytes: 0 };
const AT_THE_LIMITS = { exitStatus: 0, signal: 0, cpuMs: 1000, wallMs: 3000, memoryKb: 1024, outputLength: 100 };
const failure = (ending: object) =>
  failureOf({ ...AT_THE_LIMITS, outOfMemory: false, ...ending } as Ending, LIMITS, 100);

test.for([
  [{}, undefined],
  [{ outOfMemory: true }, undefined],
  [{ exitStatus: 1 }, 'RTE'],
  [{ signal: 11 }, 'RTE'],
  [{ outputLength: 101, signal: 25 }, 'OLE'],
  [{ cpuMs: 1001, outputLength: 101, signal: 11 }, 'TLE'],
  [{ wallMs: 3001 }, 'TLE'],
  [{ memoryKb: 1025, cpuMs: 1001, outputLength: 101, signal: 11 }, 'MLE'],
  [{ outOfMemory: true, exitStatus: 1 }, 'MLE'],
  [{ stop: 'cpu', memoryKb: 1025, signal: 9 }, 'TLE'],
  [{ stop: 'wall', cpuMs: 0, signal: 9 }, 'TLE'],
  [{ stop: 'output', memoryKb: 1025, cpuMs: 1001 }, 'OLE'],
  [{ stop: 'memory', cpuMs: 1001 }, 'MLE'],
  [{ stop: 'threads' }, 'RTE'],
  [{ stop: 'disk' }, 'OLE'],
] as const)('%j gives %s', ([ending, verdict]) => {
  expect(failure(ending)?.verdict).toBe(verdict);
});

test('a crash is named in words', () => {
  expect(failure({ signal: 11 })?.message).toContain('SIGSEGV (segmentation fault');
  expect(failure({ exitStatus: 3 })?.message).toBe('the program exited with status 3');
});
