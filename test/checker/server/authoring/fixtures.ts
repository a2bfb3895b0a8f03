import { expect } from 'vitest';
import { zipOf } from '../../../support/packages.js';
import { type Client, LONG_WAIT } from '../../../support/server.js';
import { cProgram } from '../fixtures.js';

const adding = (sum: string) => cProgram(`int a, b; scanf("%d %d", &a, &b); printf("%d\\n", ${sum});`);

export const RIGHT = adding('a + b');
/** None of `SUM_TESTS` has two equal numbers. */
export const SUBTLE = adding('a == b ? a : a + b');
export const WRONG = adding('a > 5 ? 0 : a + b');

export const inC = (source: string) => ({ language: 'c', source });

export const SUM_TESTS = Object.fromEntries(
  [
    [1, 2],
    [3, 9],
    [900, 77],
    [1000, 1],
  ].flatMap(([a, b], index) => [
    [`${index + 1}.in`, `${a} ${b}\n`],
    [`${index + 1}.out`, `${a + b}\n`],
  ]),
);

/** Makes a problem as the pages do. */
export async function makeProblem(admin: Client, id: string, changes = {}, files = SUM_TESTS) {
  await admin.post('problems', { id, title: 'Sum' });
  await admin.send('PUT', `problems/${id}/tests`, await zipOf(files));
  await admin.send('PATCH', `problems/${id}`, { practice: true, ...changes });
}

/** The findings, once the verification is done, each as "severity: message". */
export async function waitForFindings(admin: Client, id: string): Promise<string[]> {
  const read = async () => (await admin.get(`problems/${id}/settings`)).verification;
  await expect.poll(async () => (await read()).status, LONG_WAIT).toBe('done');
  return (await read()).findings.map(({ severity, message }) => `${severity}: ${message}`);
}
