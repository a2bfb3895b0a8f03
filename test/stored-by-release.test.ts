/** What users made with an earlier release opens whole. That release wrote the fixtures, so they are never edited. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBaseline } from '../checker/baseline/baseline.js';
import { installPath } from '../checker/base/install.js';
import { folderWith } from './support/files.js';
import { grundy, jsonLines } from './support/grundy.js';
import { verified } from './support/packages.js';

function copyOfFixtures() {
  const folder = folderWith();
  for (const name of ['plain', 'check', 'interactive', 'baseline.jsonl'])
    cpSync(installPath('test', 'fixtures', '0.1.0', name), join(folder, name), { recursive: true });
  return folder;
}

test.for(['plain', 'check', 'interactive'])('the %s folder of "grundy new" in 0.1.0 is sound', async (kind) => {
  const { ok, findings, submissions } = await verified(join(copyOfFixtures(), kind));
  expect({ ok, findings }).toEqual({ ok: true, findings: [] });
  expect(submissions.map(({ result }) => result.verdict)).toEqual(['AC', 'WA']);
});

test('a baseline of 0.1.0 is read whole, and its problem still has the same tests and verdicts', async () => {
  const cwd = copyOfFixtures();
  const path = join(cwd, 'baseline.jsonl');
  const stored = jsonLines(readFileSync(path, 'utf8').trim());
  const submissions = stored.map(({ submission }) => submission);
  const outline = ({ verdict, tests }) => [verdict, tests.map((one) => [one.name, one.verdict])];
  expect([...readBaseline(path, 'plain', submissions).values()].map(outline)).toEqual(stored.map(outline));
  const { stdout, stderr } = await grundy(['judge', './plain', ...submissions, '--json', '--baseline', path], { cwd });
  expect(jsonLines(stdout).map(outline)).toEqual(stored.map(outline));
  expect(stderr).toContain('baseline');
});
