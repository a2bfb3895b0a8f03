import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/files.js';
import { filesOn, followPage, pageOf } from '../support/pages.js';

test("the teacher's page prints what it shows, and its reports have Bob's smallest failing input", async () => {
  const page = pageOf('docs', 'teacher.md');
  const folder = folderWith(filesOn(page));
  await followPage(page, folder);
  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('<pre>-1\n</pre>');
  expect(readFileSync(join(folder, 'marks.csv'), 'utf8')).toMatch(/^2,bob,50,50,,WA,AC,WA,.*,'-1\r$/m);
});
