import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../checker/index.js';
import { harden } from '../../../checker/harden/harden.js';
import { folderWith } from '../../support/files.js';
import { grundyFolder } from './programs.js';

async function interruptAt(stage: RegExp) {
  const cwd = folderWith(grundyFolder());
  const interruption = new AbortController();
  const listener = { onStage: (label: string) => void (stage.test(label) && interruption.abort()), warn: () => {} };
  return harden(await loadProblem(join(cwd, 'p')), { seconds: 3600, seed: 1, signal: interruption.signal }, listener);
}

test('an interruption of the search keeps the gaps that were found, with their tests', async () => {
  const { gaps, tests, runs } = await interruptAt(/ [1-9]\d* exposed/);
  expect(gaps.length).toBeGreaterThan(0);
  expect(gaps.filter((gap) => !tests.some(({ name }) => name === gap.test))).toEqual([]);
  expect(runs).toBeGreaterThan(0);
});

test('an interruption before the search ends the work', () =>
  expect(interruptAt(/building the mutants/)).rejects.toThrow('interrupted'));
