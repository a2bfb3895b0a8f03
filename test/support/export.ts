import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from './files.js';
import { grundy, judged } from './grundy.js';

/** Exports a problem, which must succeed. */
export async function exported(problem: string, ...flags: string[]) {
  const folder = join(folderWith(), 'package');
  const { exitCode, stdout, stderr } = await grundy(['export', problem, '--out', folder, ...flags]);
  expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
  return { folder, stdout, stderr, text: (name: string) => readFileSync(join(folder, name), 'utf8') };
}

/** The verdict of each test, up to the first failure. */
export async function verdictsOf(problem: string, submission: string) {
  const { verdict, tests } = await judged(problem, submission, { shrink: false });
  return { verdict, tests: tests.map((test) => test.verdict) };
}
