import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { checkAccessibility, getEditor, press, see, withChromium, write } from '../../../support/browser.js';
import { folderWith } from '../../../support/files.js';
import { needs } from '../../../support/grundy.js';
import { LONG_WAIT } from '../../../support/server.js';
import { cProgram } from '../../server/fixtures.js';
import { withSite } from '../site.js';

const LENGTHS = Array.from({ length: 40 }, (_, at) => 60 + at);
const rowOf = (length: number) => Array.from({ length }, (_, at) => at + 1).join(' ');
const site = withSite(
  folderWith({
    'rows/problem.yaml': 'grundy: 1\nlimits: { time_limit: 10, time_factors: { c: 1.5 } }',
    'rows/data/sample/1.in': '1\n3\n',
    'rows/data/sample/1.ans': '1 2 3\n',
    'rows/data/secret/1.in': `40\n${LENGTHS.join('\n')}\n`,
    'rows/data/secret/1.ans': `${LENGTHS.map(rowOf).join('\n')}\n`,
  }),
);
const { visit } = withChromium();

const WRONG_IN_CASE_27 = cProgram(`int t, n;
  for (scanf("%d", &t); t--; puts("")) {
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) printf(n == 86 && i == 70 ? "<b>%d " : "%d ", i);
  }`);

const blockOf = (page: Page, name: string) => page.getByRole('figure', { name }).locator('pre').first();

test("a wrong answer shows its case, and the token marked and in view; the page names a language's limit", async () => {
  const page = await visit(`${site.url}/problems/rows`, await site.signedIn('ada'));
  await see(page, '10 s (C 15 s)');
  await write(page, 'C', WRONG_IN_CASE_27);
  await press(page, 'Submit');
  await see(page, 'Case 27 of 40');
  expect(await blockOf(page, 'Case 27 of 40').textContent()).toBe('86\n');
  expect(await blockOf(page, 'Expected').locator('[data-line="27"] mark').textContent()).toBe('70');
  const output = blockOf(page, 'Your output');
  expect(await output.locator('mark').textContent()).toBe('<b>70');
  const isInView = async () => {
    const [block, mark] = await Promise.all([output.boundingBox(), output.locator('mark').boundingBox()]);
    return mark.x >= block.x && mark.x + mark.width <= block.x + block.width;
  };
  await expect.poll(isInView, LONG_WAIT).toBe(true);
  await checkAccessibility(page, 'submission-difference');

  await page.getByText('From the start').click();
  expect(await page.locator('details[open] pre').first().textContent()).toMatch(/^40\n60\n/);
});

test('the editor colours Pascal', async (context) => {
  await needs(context, 'pascal');
  const page = await visit(`${site.url}/problems/rows`, await site.signedIn('bob'));
  await write(page, 'Pascal', 'begin end.');
  await expect.poll(() => getEditor(page).locator('.cm-line span').first().textContent(), LONG_WAIT).toBe('begin');
});
