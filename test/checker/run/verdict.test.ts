import { expect, test } from 'vitest';
import { formatEnglish } from '../../../checker/i18n/message.js';
import { decideVerdict } from '../../../checker/run/verdict.js';

const LIMITS = { cpuMs: 1000, wallMs: 3000, memoryKb: 1024, threads: 64, diskBytes: 0 };
const RULES = { limits: LIMITS, outputBytes: 100, outOfMemory: /bad_alloc/, crashHints: [] };
const AT_THE_LIMITS = { exitStatus: 0, signal: 0, cpuMs: 1000, wallMs: 3000, memoryKb: 1024, outputLength: 100 };

function decide({ outOfMemory = false, ...ending }, facts = {}, rules = {}) {
  const run = { ...AT_THE_LIMITS, stderr: Buffer.from(outOfMemory ? 'std::bad_alloc' : ''), ...ending };
  const decision = decideVerdict({ run, ...facts }, { ...RULES, ...rules });
  return { ...decision, message: formatEnglish(decision.message) };
}

test.for([
  [{}, 'AC'],
  [{ outOfMemory: true }, 'AC'],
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
  expect(decide(ending).verdict).toBe(verdict);
});

test('a crash is named in words', () => {
  expect(decide({ signal: 11 }).message).toContain('SIGSEGV (segmentation fault');
  expect(decide({ exitStatus: 3 }).message).toBe('the program exited with status 3');
});

test('files that pass the disk limit are reported against the output limit', () => {
  expect(decide({ stop: 'disk' }, {}, { outputBytes: 8 << 20 }).message).toBe('the program wrote more than 8 MiB');
});

const PEAK = { cpuMs: 0, wallMs: 0, memoryKb: 0 };

test.for([
  [{}, { checker: { rejection: 'no' } }, 'WA', 'no'],
  [{}, { checker: { fault: 'it crashed' } }, 'JE', 'it crashed'],
  [{}, { missingOutput: 'no file' }, 'WA', 'no file'],
  [{ exitStatus: 1 }, { missingOutput: 'no file' }, 'RTE', 'status 1'],
  [{ signal: 13 }, { interactor: { rejection: 'bad move', endedFirst: true } }, 'WA', 'bad move'],
  [{ signal: 11 }, { interactor: { rejection: 'no move', endedFirst: false } }, 'RTE', 'SIGSEGV'],
  [{ signal: 11 }, { interactor: { fault: 'it crashed' } }, 'JE', 'it crashed'],
  [{ stop: 'wall', cpuMs: 1 }, { interactor: { endedFirst: false } }, 'TLE', 'flush'],
  [{}, { checker: { rejection: 'no' }, pass: { number: 2, requestsNext: false, peak: PEAK } }, 'WA', 'pass 2: no'],
  [{}, { checker: { rejection: 'no' }, pass: { number: 1, requestsNext: true, peak: PEAK } }, 'JE', 'nextpass.in'],
  [{}, { checker: {}, pass: { number: 2, requestsNext: true, peak: PEAK } }, 'JE', 'more than 2 passes'],
] as const)('%j with %j gives %s', ([ending, facts, verdict, message]) => {
  expect(decide(ending, facts)).toEqual({ verdict, message: expect.stringContaining(message) });
});
