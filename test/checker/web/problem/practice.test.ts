import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  getEditor,
  expectRows,
  fill,
  follow,
  checkAccessibility,
  press,
  see,
  signIn,
  submit,
  withChromium,
  write,
} from '../../../support/browser.js';
import { fileWith, folderWith } from '../../../support/files.js';
import { NEW, zipOf } from '../../../support/packages.js';
import { LONG_WAIT } from '../../../support/server.js';
import { cProgram } from '../../server/fixtures.js';
import { arraySource, FAILED_ARRAY, PASSED_ARRAYS, PRINT_SUM, SKIP_TRIPLES, sumTests } from '../../stress/programs.js';
import { withSite } from '../site.js';
import { PLAINLY_WRONG, RIGHT, SUBTLY_WRONG } from '../solutions.js';

const site = withSite(
  folderWith({
    'stall/problem.yaml': 'grundy: 1\nlimits: { time_limit: 60 }',
    ...Object.fromEntries(
      ['1', '2', '3'].flatMap((name) => [
        [`stall/data/sample/${name}.in`, `${name}\n`],
        [`stall/data/sample/${name}.ans`, 'ok\n'],
      ]),
    ),
  }),
);
const { visit, expectConsoleError } = withChromium();

async function visitAs(name: string, path: string) {
  return visit(site.url + path, await site.signedIn(name));
}

const textOf = (page: Page, figure: string) => page.getByRole('figure', { name: figure }).locator('pre').first();
const sourceIn = (page: Page) => async () => (await getEditor(page).locator('.cm-line').allTextContents()).join('\n');

test('an anonymous visitor reads a statement with its maths, in either language, and copies a sample', async () => {
  const page = await visit(site.url, { permissions: ['clipboard-read'] });
  await follow(page, 'Nim');
  await see(page, 'Does the player who moves first win?');
  expect(await page.locator('.prose math').count()).toBeGreaterThan(3);
  await expect.poll(() => page.evaluate(() => document.fonts.check('italic 1em KaTeX_Math')), LONG_WAIT).toBe(true);
  expect(await page.locator('.tied').last().textContent()).toMatch(/^\(0≤a.*\)\.$/);
  await press(page, 'Copy Input 1');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('3\n3 4 5\n');
  await checkAccessibility(page, 'problem-stranger');

  await press(page, '中文');
  await page.reload();
  await see(page, '先手能否获胜');
  expect(await page.title()).toBe('尼姆游戏 · Grundy');
});

test('the licences of the fonts and libraries are a link away', async () => {
  const page = await visit(site.url);
  const link = await page.getByRole('link', { name: 'Licences' }).getAttribute('href');
  const text = await (await page.request.get(link!)).text();
  for (const name of ['preact', '@codemirror/view', 'katex', "KaTeX's fonts", '@fontsource-variable/inter'])
    expect(text).toContain(`# ${name} (`);
});

test('a Chinese browser gets Chinese at once', async () => {
  const page = await visit(site.url, { ...(await site.signedIn('reader')), locale: 'zh-CN' });
  await follow(page, '尼姆游戏');
  await page.locator('summary').click();
  await see(page.locator('details'), '证明');
  await see(page, '样例');
  await checkAccessibility(page, 'problem-chinese');
});

test('a draft survives a reload, and the next user of the machine does not get it', async () => {
  const page = await visitAs('first', '/problems/nim');
  await write(page, 'python', 'print("是")');
  await page.reload();
  await expect.poll(sourceIn(page), LONG_WAIT).toBe('print("是")');
  expect(await page.getByLabel('Language', { exact: true }).inputValue()).toBe('python');

  const password = await site.ensureAccount('second');
  await follow(page, 'first');
  await press(page, 'Sign out');
  await follow(page, 'Nim');
  await follow(page, 'Sign in');
  await signIn(page, 'second', password);
  await see(getEditor(page), 'Write your solution here');
});

test('nothing that was typed is lost to an undo, a second tab or an opened file', async () => {
  const page = await visitAs('typist', '/problems/nim');
  const reads = (tab: Page, source: string) => expect.poll(sourceIn(tab), LONG_WAIT).toBe(source);
  await write(page, 'python', 'first');
  await page.reload();
  await reads(page, 'first');
  await getEditor(page).press('ControlOrMeta+z');
  await page.reload();
  await reads(page, 'first');

  const second = await page.context().newPage();
  await second.goto('/problems/nim');
  await reads(second, 'first');
  await write(page, 'python', 'longer');
  await write(second, 'c', 'other');
  await page.reload();
  await reads(page, 'longer');
  expect(await page.getByLabel('Language', { exact: true }).inputValue()).toBe('python');

  await second.locator('[type=file]').setInputFiles(fileWith('a.rs', 'opened'));
  await reads(second, 'opened');
  const third = await page.context().newPage();
  await third.goto('/problems/nim');
  await press(third, 'Other drafts (2)');
  expect(await third.getByRole('dialog').locator('pre').allInnerTexts()).toEqual(['other', 'longer']);
  await checkAccessibility(third, 'other-drafts');
  await press(third, 'Use draft 2');
  await reads(third, 'longer');
  await getEditor(third).press('ControlOrMeta+z');
  await reads(third, 'opened');
  await see(third, 'Other drafts (2)');
});

test('a submission that is sent again after its answer was lost, or by a double click, is made once', async () => {
  const page = await visitAs('impatient', '/problems/nim');
  await write(page, 'c', RIGHT);
  await page.route('**/submissions', async (route) => (await route.fetch(), route.abort()), { times: 1 });
  await press(page, 'Submit');
  await see(page.getByRole('alert'), 'The server cannot be reached.');
  await expectConsoleError(/ERR_FAILED/);
  // The page's clock stands still, so the clicks count as a double click however slow the machine is.
  await page.clock.setFixedTime(Date.now());
  for (let click = 0; click < 2; click++)
    await Promise.all([page.waitForResponse('**/submissions'), press(page, 'Submit')]);
  const listed = await site.admin.get('submissions?user=impatient');
  expect(listed).toHaveLength(1);
});

test('a file opens as an editor on Windows saves it, and one that is not text is refused', async () => {
  const page = await visitAs('uploader', '/problems/nim');
  const open = (name: string, content: string | Buffer) =>
    page.locator('[type=file]').setInputFiles(fileWith(name, content));
  await open('NIM.C', `\ufeff${RIGHT.replaceAll('\n', '\r\n')}`);
  await expect.poll(sourceIn(page), LONG_WAIT).toBe(RIGHT);
  expect(await page.getByLabel('Language', { exact: true }).inputValue()).toBe('c');
  await open('wide.c', Buffer.from(`\ufeff${PLAINLY_WRONG}`, 'utf16le'));
  await expect.poll(sourceIn(page), LONG_WAIT).toBe(PLAINLY_WRONG);
  await open('a.out', '\x7fELF\0\0');
  await see(page.getByRole('alert'), 'The file a.out is not text.');
  expect(await sourceIn(page)()).toBe(PLAINLY_WRONG);
});

test("a run on the samples or on one's own input submits nothing", async () => {
  const page = await visitAs('runner', '/problems/nim');
  const run = page.getByRole('region', { name: 'Run' });
  await write(page, 'c', PLAINLY_WRONG);
  await press(page, 'Run on the samples');
  await see(run.getByRole('status'), 'Wrong answer');
  expect(await textOf(page, 'Expected').last().innerText()).toBe('No\n');
  await checkAccessibility(page, 'run');

  await write(page, 'c', RIGHT);
  await page.getByLabel('Use my own input').check();
  await fill(page, { 'Your input': '3\n1 -2 3' });
  await press(page, 'Run on my input');
  await see(page.getByRole('alert'), '-2');
  await fill(page, { 'Your input': '3\n1 2 3' });
  await press(page, 'Run on my input');
  await see(run.getByRole('status'), 'Accepted');
  expect(await textOf(page, 'Your output').innerText()).toBe('No\n');
  await follow(page, 'Submissions');
  await see(page, 'Nothing has been submitted yet.');
});

test('a failure shows the smallest input with its explanation, and the editorial opens', async () => {
  const page = await visitAs('learner', '/problems/nim');
  await submit(page, SUBTLY_WRONG, 'Wrong answer');
  const counterexample = page.getByRole('region', { name: 'Counterexample' });
  expect(await counterexample.innerText()).toMatch(/XOR/i);
  expect(await counterexample.locator('pre').allInnerTexts()).toEqual(['1\n1024\n', 'Yes\n', 'No\n']);
  await checkAccessibility(page, 'counterexample');
  await page.getByText('Editorial').click();
  await see(page, 'the XOR of the piles');

  await submit(page, RIGHT, 'Accepted');
  await follow(page, 'Details');
  await see(getEditor(page), 'sum ^= pile;');
  await checkAccessibility(page, 'submission');
  await follow(page, 'Submissions');
  const row = (verdict: string) => [/^#\d+$/, /\d\d:\d\d/, 'Nim', 'C', verdict, /ms/, /MiB/];
  await expectRows(page.locator('tbody tr'), [row('Accepted'), row('Wrong answer')]);
  await checkAccessibility(page, 'history');
  await follow(page, 'Problems');
  await see(page.getByRole('listitem').filter({ hasText: /^Nim\d/ }), 'Solved');
  await checkAccessibility(page, 'problems');
});

test('an uploaded package gets a smallest input too, with a note that its format is inferred', async () => {
  const files = {
    'problem.yaml': `${NEW}name: Sum`,
    'statement/problem.en.md': 'Print the sum.',
    'submissions/accepted/sum.c': arraySource(PRINT_SUM),
    ...sumTests('data/secret', [...PASSED_ARRAYS, FAILED_ARRAY]),
  };
  await site.admin.call('PUT', 'problems/sum', await zipOf(files));
  await site.admin.send('PATCH', 'problems/sum', { practice: true });
  const page = await visitAs('adder', '/problems/sum');
  await submit(page, arraySource(`${SKIP_TRIPLES} ${PRINT_SUM}`), 'Wrong answer');
  const counterexample = page.getByRole('region', { name: 'Counterexample' });
  await see(counterexample, 'inferred from the tests');
  expect(await counterexample.locator('pre').allInnerTexts()).toEqual(['2\n1 3\n', '4\n', '1\n']);
  await checkAccessibility(page, 'inferred-counterexample');
});

test('an interactive failure shows the dialogue', async () => {
  const page = await visitAs('duellist', '/problems/nim-duel');
  await submit(page, '#include <stdio.h>\nint main(void) { puts("First\\n9 9"); }', 'Wrong answer');
  await see(page.getByRole('region', { name: 'Verdict' }), '9 9');
  await checkAccessibility(page, 'interactive');
});

test('the keyboard alone signs in, finds a problem, submits and leaves the editor', async () => {
  const password = await site.ensureAccount('typist');
  const page = await visit(`${site.url}/sign-in`);
  const { keyboard } = page;
  async function tabTo(target: ReturnType<Page['locator']>) {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element.matches(':focus'))); presses++) {
      expect(presses).toBeLessThan(30);
      await keyboard.press('Tab');
    }
  }
  await tabTo(page.getByLabel('User name'));
  await checkAccessibility(page, 'sign-in');
  await keyboard.type('typist');
  await keyboard.press('Tab');
  await keyboard.type(`${password}\n`);
  await tabTo(page.getByRole('link', { name: 'Nim', exact: true }));
  await keyboard.press('Enter');
  await tabTo(getEditor(page));
  await keyboard.type('int main() {\n');
  await keyboard.press('Tab');
  await keyboard.type('return 1;');
  expect(await sourceIn(page)()).toMatch(/^int main\(\) \{\n +return 1;\n\}$/);
  await keyboard.press('ControlOrMeta+Enter');
  await see(page.getByRole('region', { name: 'Verdict' }), 'Run-time error');
  await keyboard.press('Escape');
  await keyboard.press('Tab');
  expect(await page.locator(':focus').innerText()).toBe('Submit');
});

test('a page survives a restart of the server, with its draft', async () => {
  const page = await visitAs('patient', '/problems/nim');
  await write(page, 'c', RIGHT);
  await site.stop();
  await see(page, 'The connection to the server is lost.');
  await press(page, 'Submit');
  await see(page, 'The server cannot be reached.');
  await site.start();
  await page.getByText('The connection to the server is lost.').waitFor({ state: 'detached' });
  // A request that meets the server as it closes gets 503.
  await expectConsoleError(/net::ERR_|status of 503/);
  await press(page, 'Submit');
  await see(page.getByRole('region', { name: 'Verdict' }), 'Accepted');
});

// It is last, since it leaves the judge busy.
test('the verdict arrives test by test', async () => {
  const page = await visitAs('watcher', '/problems/stall');
  await write(page, 'c', cProgram(`if (getchar() == '3') pause(); puts("ok");`));
  await press(page, 'Submit');
  const card = page.getByRole('region', { name: 'Verdict' });
  await see(card, /^Test 2 of 3 · \d+ ms · [\d.]+ MiB/);
  await card.getByRole('img', { name: '2 of 3 tests passed' }).waitFor();
  expect(await card.getByRole('status').innerText()).toBe('Judging');
});
