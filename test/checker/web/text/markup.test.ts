/** Whatever a user or a setter writes is shown as text. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Page } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import {
  getEditor,
  fill,
  follow,
  checkAccessibility,
  press,
  see,
  signIn,
  submit,
  withChromium,
} from '../../../support/browser.js';
import { folderWith } from '../../../support/files.js';
import { LONG_WAIT } from '../../../support/server.js';
import { withSite } from '../site.js';

const HTML = '<img class=planted src=x onerror=alert(1)><script>alert(2)</script>';

// Another site, which no page may call.
const other = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
await once(other, 'listening');
const otherHost = `127.0.0.1:${other.address().port}`;
afterAll(() => void other.close());

const site = withSite(
  folderWith({
    'marked/problem.yaml': `grundy: 1\nname: 'Title ${HTML}'`,
    'marked/statement/problem.en.md': `Statement ${HTML}

[A link](javascript:alert(3)) and $\\href{javascript:alert(4)}{x} \\htmlClass{planted}{y}$.

![A far picture](http://${otherHost}/far.png) ![A near picture](near.svg)`,
    'marked/statement/near.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>',
    'marked/data/sample/1.in': `Sample ${HTML}\n`,
    'marked/data/sample/1.ans': 'answer\n',
  }),
);
const { visit } = withChromium();

async function expectAsText(page: Page, ...prefixes: string[]) {
  for (const prefix of prefixes) await see(page, `${prefix} ${HTML}`);
  expect(await page.locator('.planted, main script, [href^="javascript:"]').count()).toBe(0);
}

test('in a statement, which loads pictures only from the judge', async () => {
  const page = await visit(`${site.url}/problems/marked`);
  await see(page, 'Cannot show <script>');
  await expectAsText(page, 'Title', 'Sample');
  const picture = page.getByRole('img', { name: 'A near picture' });
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth), LONG_WAIT).toBe(40);
  await page.getByRole('link', { name: 'A far picture' }).waitFor();
});

test("in names, a source, a compiler's message, an output and a question", async () => {
  const writer = await site.signedIn('writer', { displayName: `Name ${HTML}` });
  const api = site.admin;
  await api.post('contests', {
    id: 'marked',
    name: `Contest ${HTML}`,
    start: new Date().toISOString(),
    minutes: 60,
    problems: ['marked'],
  });
  const page = await visit(`${site.url}/contests/marked/problems/A`, writer);
  await submit(page, `#include <stdio.h>\nint main(void) { puts("Output ${HTML}\u00a01"); }`, 'Wrong answer');
  await see(page.getByRole('figure', { name: 'Your output' }), `Output ${HTML}\\u00a01`);
  await submit(page, `#error Message ${HTML}`, 'Compile error');
  await see(page.getByRole('figure', { name: 'Compiler message' }), `Message ${HTML}`);
  await expectAsText(page, 'Name', 'Contest');
  await checkAccessibility(page, 'compile-error');
  await follow(page, 'Clarifications');
  await fill(page, { Question: `Question ${HTML}` });
  await press(page, 'Ask');

  const admin = await visit(`${site.url}/contests/marked/clarifications`, await site.signedIn('admin'));
  await expectAsText(admin, 'Question', 'Name');
  await follow(admin, 'Scoreboard');
  await see(admin.getByRole('rowheader'), `Name ${HTML}`);
  await expectAsText(admin);
  await admin.goto('/submissions/2');
  await see(getEditor(admin), `#error Message ${HTML}`);
  await expectAsText(admin, 'Name');
});

test('a sign-in link leads to no other site', async () => {
  const password = await site.ensureAccount('visitor');
  const page = await visit(`${site.url}/sign-in?next=//${otherHost}/`);
  await signIn(page, 'visitor', password);
  expect(page.url()).toBe(`${site.url}/`);
});
