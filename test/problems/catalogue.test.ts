import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bundledFolder, listCatalogue, loadProblem } from '../../checker/readers/load.js';
import { listTexts, readMarkdown } from '../../checker/problem/texts.js';
import { folderWith } from '../support/files.js';
import { grundy, skipBecause } from '../support/grundy.js';

/** A loaded machine can cause this warning. */
const TIMING = /is near the time limit/;
const CHINESE = /\p{Script=Han}/u;

describe.for(listCatalogue())('%s', (id) => {
  const folder = bundledFolder(id);

  test('is sound, with no warning', async (context) => {
    const { stdout, stderr } = await grundy(['verify', folder, '--json']);
    expect(stdout, stderr).not.toBe('');
    const { ok, audits, submissions } = JSON.parse(stdout);
    const skipped = submissions.find((submission) => submission.skipped !== undefined);
    if (ok && skipped) skipBecause(context, `${skipped.name}: ${skipped.skipped}`);
    const findings = audits.flatMap((audit) => audit.findings);
    expect(findings.filter(({ message }) => !TIMING.test(message))).toEqual([]);
    expect(ok).toBe(true);
    expect(audits.map(({ name }) => name)).toContain('reference');
    for (const kind of [/^accepted\/.*\.cpp$/, /^accepted\/.*\.py$/, /^wrong_answer\//])
      expect(submissions.map(({ name }) => name)).toContainEqual(expect.stringMatching(kind));
  });

  test('has a name, a statement and an editorial in English and in Chinese', async () => {
    const problem = await loadProblem(folder);
    const texts = (['statement', 'solution'] as const).map((kind) =>
      Object.fromEntries(listTexts(problem, kind).map(({ language, path }) => [language, readMarkdown(path)])),
    );
    for (const { en, zh } of [problem.names, ...texts]) {
      expect(en).toMatch(/[a-z]/i);
      expect(en).not.toMatch(CHINESE);
      expect(zh).toMatch(CHINESE);
    }
  });

  test('explains each sample in one short line', async () => {
    const problem = await loadProblem(folder);
    const [{ default: format }, { explain }] = await Promise.all([
      import(problem.modules.format!),
      import(problem.reference!.path),
    ]);
    const samples = problem.tests.stored.filter(({ isSample }) => isSample);
    expect(samples).not.toEqual([]);
    for (const { input } of samples) expect(explain(format.parse(readFileSync(input, 'utf8')))).toMatch(/^.{10,300}$/);
  });

  test('has a board that fits 80 columns', async () => {
    const { default: board } = await import((await loadProblem(folder)).modules.board!);
    const position = board.start([], Math.min);
    expect(board.ending(position)).toBeUndefined();
    for (const text of [board.help, board.draw(position), board.hint(position)]) {
      expect(text).not.toBe('');
      expect(text).not.toMatch(/.{81}/);
    }
  });
});

// Tests are the same on every machine and in every release. Change the hash only with this problem's tests.
test('the generated tests of fibonacci-nim are pinned', async () => {
  const folder = folderWith();
  expect((await grundy(['generate', 'fibonacci-nim', '--out', folder])).exitCode).toBe(0);
  const hash = createHash('sha256');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => /\.(in|ans)$/.test(name) && !name.includes('hardened-'),
  );
  for (const name of names.sort()) hash.update(`${name}\n`).update(readFileSync(join(folder, name)));
  expect([names.length, hash.digest('hex')]).toEqual([
    48,
    '2dd5877b4aa12f0a538745b6ac28e026d45827c9688f0809d6cbaf2ae77c3062',
  ]);
});
