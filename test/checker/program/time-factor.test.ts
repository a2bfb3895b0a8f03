import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadLanguages } from '../../../checker/program/config.js';
import { languageByExtension } from '../../../checker/program/source-file.js';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { configWith, cPrinting } from './judged-on.js';

const SPINNING = 'int main(void) { for (volatile int i = 0;; i++); }';
const problemWith = (limits: string, files = {}) =>
  folderWith({
    'problem.yaml': `grundy: 1\nlimits: { time_limit: 0.05, ${limits} }`,
    'data/sample/1.in': '41\n',
    'data/sample/1.ans': '42\n',
    ...files,
  });
const factorOfC = (factor: number) => configWith(`languages: { c: { time_factor: ${factor} } }`);

test.for([
  ['nothing', 'time_factors: { cpp: 9, ruby: 9 }', () => ({}), undefined, '0.05 s'],
  ['the problem', 'time_factors: { C: 3 }', () => ({}), 3, '0.15 s'],
  ['the configuration', '', () => factorOfC(2), 2, '0.1 s'],
  ['the problem before the configuration', 'time_factors: { c: 1 }', () => factorOfC(2), undefined, '0.05 s'],
  ['the problem, with a forced limit', 'time_factors: { c: 3 }', () => ({ timeLimit: 0.02 }), 3, '0.06 s'],
] as const)('the factor comes from %s', async ([, limits, options, timeFactor, limit]) => {
  const result = await judged(problemWith(limits), fileWith('a.c', SPINNING), options());
  expect([result.verdict, result.timeFactor]).toEqual(['TLE', timeFactor]);
  expect(result.message).toContain(limit);
});

test('judge and stress name the factor, and export says that it is lost', async () => {
  const problem = problemWith('time_factors: { c: 2 }', {
    'reference.c': cPrinting(),
    'statement/problem.en.md': 'Add.',
  });
  const path = fileWith('a.c', SPINNING);
  for (const words of [['judge'], ['stress', '-i', 'n:1..9']]) {
    const { stdout } = await grundy([...words, problem, path, '--no-shrink']);
    expect(stdout).toMatch(/^TLE.*\n +The time limit for c is 2 times the problem's/);
  }
  const { stdout, stderr } = await grundy(['export', problem, '--out', join(folderWith(), 'out')]);
  expect(stdout + stderr).toContain('Set these factors in your judge: c 2.');
});

test("verify ignores the configuration's factor", async () => {
  const slow = cPrinting().replace('{', '{ while (clock() < CLOCKS_PER_SEC / 5);');
  const problem = problemWith('', { 'submissions/time_limit_exceeded/slow.c': `#include <time.h>\n${slow}` });
  const { stdout } = await grundy(['verify', problem, '--config', factorOfC(100).config, '--json']);
  expect(stdout).toContain('"verdict":"TLE"');
  expect(stdout).not.toContain('timeFactor');
});

test.for([
  ['py: 2', 'unknown language "py". Did you mean "python"?'],
  ['python3: 2', 'Did you mean "python"?'],
  ['java: 0', 'expected a factor above 0 and at most 100'],
  ['java: 2x', 'expected a factor above 0 and at most 100'],
])('time_factors with %s is refused', async ([entry, message]) => {
  await expect(judged(problemWith(`time_factors: { ${entry} }`), 'a.c')).rejects.toThrow(message);
});

test('PyPy takes .py files only if it is given that extension, and not for having a factor', () => {
  const choose = (keys: string) =>
    languageByExtension(loadLanguages(configWith(`languages: { pypy: { ${keys} } }`).config), 'a.py')?.id;
  expect([choose('time_factor: 2'), choose('extensions: [py]')]).toEqual(['python', 'pypy']);
});
