import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkAccessibility, expectRows, withChromium } from '../../support/browser.js';
import { folderWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { dataFiles } from '../../support/lemon.js';
import { cSource } from '../../support/programs.js';

const { visit } = withChromium();

test("a class's report leads from a score to its tests and its smallest failing input, and keeps text as text", async () => {
  const name = '<img src=x onerror=alert(1)>';
  const right = cSource('int n; scanf("%d", &n); printf("%d", n);');
  const cwd = folderWith({
    ...dataFiles({ 'same/1': ['1\n'], 'same/2': ['90\n'], 'other/1': ['1\n'] }),
    ...{ 'model/same.c': right, 'source/王芳/same.c': right, 'source/王芳/other.c': 'int main() { oops }' },
    [`source/${name}/same.c`]: cSource(
      'int n; scanf("%d", &n); printf(n < 5 ? "%d" : "<script>alert(%d)</script>", n);',
    ),
    'source/cy/same.c.txt': right,
  });
  await grundy(['grade', '--html', 'report.html', '--reference', 'model'], { cwd });
  const page = await visit(pathToFileURL(join(cwd, 'report.html')).href);
  await expectRows(page.locator('.standings tbody tr'), [
    ['1', '王芳', '100', '0CE', '100AC', ''],
    ['2', name, '50', 'no source', '50WA', ''],
    ['3', 'cy', '0', 'no source', 'no source', 'misnamed: same.c.txt'],
  ]);
  await page.getByRole('link', { name: /50/ }).click();
  const details = page.locator('details[open]');
  expect(await details.innerText()).toMatch(/smallest failing input[^]*<script>alert\(5\)<\/script>/);
  expect(await details.locator('.tests tbody tr').count()).toBe(2);
  await checkAccessibility(page, 'grade-report');
});
