import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FORMATS } from '../../../checker/export/formats.js';
import { listCatalogue } from '../../../checker/readers/load.js';
import { exported, verdictsOf } from '../../support/export.js';
import { submissionOf } from '../../support/files.js';
import { needs } from '../../support/grundy.js';

// A validator starts Node for each test, so each problem takes one format, and two of its submissions.
const CASES = listCatalogue().map((id, index) => [id, FORMATS[index % FORMATS.length]]);

test.for(CASES)('%s, exported as %s, gives the same verdict on each test', async ([id, format], context) => {
  await needs(context, 'python');
  const { folder, stderr } = await exported(id, '--format', format);
  expect(stderr).toBe('');
  const inPackage = (name: string) => join(folder, 'submissions', name);
  for (const group of readdirSync(submissionOf(id, '')))
    expect(readdirSync(inPackage(group))).toHaveLength(readdirSync(submissionOf(id, group)).length);
  for (const [group, verdict] of Object.entries({ accepted: 'AC', wrong_answer: 'WA' })) {
    const name = `${group}/${readdirSync(inPackage(group)).at(-1)}`;
    const before = await verdictsOf(id, submissionOf(id, name));
    expect(before.verdict).toBe(verdict);
    expect(await verdictsOf(folder, inPackage(name))).toEqual(before);
  }
});
