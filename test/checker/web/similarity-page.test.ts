import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Random } from '../../../generators/base/random.js';
import { checkAccessibility, expectRows, withChromium } from '../../support/browser.js';
import { folderWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { createFunctions, printCopy, printProgram } from '../../support/random-class.js';

const { visit } = withChromium();

test('the page of similar sources shows passages side by side, and keeps text as text', async () => {
  const random = new Random(1);
  const [shared, own] = [2, 1].map((count) => createFunctions(random, count));
  const name = '<img src=x onerror=alert(1)>.cpp';
  const markup = '// </pre><script>alert(1)</script>';
  const cwd = folderWith({
    [name]: `${markup}\n${printProgram([...own, ...shared])}`,
    '王芳.cpp': printCopy(random, shared),
    'notes.txt': '',
  });
  await grundy(['similar', '.', '--html', 'report.html'], { cwd });
  const page = await visit(pathToFileURL(join(cwd, 'report.html')).href);
  await expectRows(page.locator('tbody tr'), [['1', /^\d\d%$/, name, '王芳.cpp']]);
  expect(await page.getByRole('listitem').innerText()).toMatch(/Not compared.*notes.txt/);
  const marked = (side: string) => page.locator(`section > .sides pre:${side}-child mark`).allInnerTexts();
  const [sharedLine, ownLine] = [shared, own].map(([text]) => text.replaceAll('@', '').split('\n')[3]);
  expect((await marked('first')).join('')).toContain(sharedLine);
  expect((await marked('first')).join('')).not.toContain(ownLine);
  expect((await marked('last')).join('')).toMatch(/my\d+_sum/);
  await page.getByText('Both sources in full').click();
  expect(await page.locator('details').innerText()).toContain(markup);
  await checkAccessibility(page, 'similarity-report');
});
