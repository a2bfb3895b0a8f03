import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import {
  checkAccessibility,
  confirm,
  fill,
  follow,
  press,
  runInSteps,
  see,
  withChromium,
} from '../../../support/browser.js';
import { zipOf } from '../../../support/packages.js';
import { createClient } from '../../../support/server.js';
import { inC, RIGHT, SUBTLE, SUM_TESTS, WRONG } from '../../server/authoring/fixtures.js';
import { echoPackage, plan, SOURCES } from '../../server/fixtures.js';
import { withSite } from '../site.js';

const { visit, expectConsoleError } = withChromium();
const site = withSite();

const FIGURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60"><circle cx="60" cy="30" r="25" fill="teal"/></svg>';

const choose = (page: Page, label: string, name: string, content: string | Buffer) =>
  page
    .getByLabel(label, { exact: true })
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

async function save(page: Page) {
  await press(page, 'Save');
  await see(page, /^Saved\.$/);
}

async function lookInChinese(path: string, text: string, name: string) {
  const page = await visit(site.url + path, { ...(await site.signedIn('admin')), locale: 'zh-CN' });
  await see(page, text);
  await checkAccessibility(page, `${name}-zh`);
  await page.context().close();
}

describe('a teacher', () => {
  runInSteps();
  let page: Page;

  test('writes a statement with a figure, and finds it again after leaving the page', async () => {
    page = await visit(`${site.url}/admin/problems`, await site.signedIn('admin'));
    await press(page, 'New problem');
    await fill(page, { Title: 'Two Numbers' });
    await press(page, 'Create');
    await see(page, 'It has no secret tests yet');
    await fill(page, { Statement: '![](lost.png)' });
    await see(page.getByRole('region', { name: 'Preview' }), /lost\.png/);
    await fill(page, { Statement: 'Print **the sum** $a+b$.' });
    await choose(page, 'Add an image', 'my figure.svg', FIGURE);
    await expect.poll(() => field(page, 'Statement').inputValue()).toContain('![](my-figure.svg)');
    await page.goto('/admin/problems');
    await follow(page, 'Two Numbers');
    const preview = page.getByRole('region', { name: 'Preview' });
    await preview.locator('strong').waitFor();
    await expect.poll(() => preview.locator('img').evaluate((image) => image.naturalWidth)).toBe(120);
    await save(page);
  });

  test('adds tests and a solution, and is told what is wrong with them', async () => {
    await choose(page, 'Upload a zip of tests', 'tests.zip', await zipOf({ '1.in': '1 2' }));
    await see(page, /it has no answer/);
    await expectConsoleError(/400/);
    await choose(page, 'Upload a zip of tests', 'tests.zip', await zipOf(SUM_TESTS));
    await field(page, '1').check();
    await choose(page, 'Open a solution', 'sum.c', WRONG);
    await fill(page, { 'Time limit (s)': '1,5' });
    await press(page, 'Save');
    await see(page, 'must be a number');
    await fill(page, { 'Time limit (s)': '1000' });
    await press(page, 'Save');
    await see(page, 'The time limit is in seconds');
    await fill(page, { 'Time limit (s)': '2.50' });
    await save(page);
    await see(page, /right solution gets WA on test 3/);
    await checkAccessibility(page, 'problem-editor');
    await lookInChinese('/admin/problems/two-numbers', '1 个错误', 'problem-editor');
    await lookInChinese('/admin/problems', '1 个错误', 'problem-list');
    await fill(page, { 'Right solution': RIGHT });
    await save(page);
    await see(page, /^Verified$/);
    expect(await site.admin.get('problems/two-numbers')).toMatchObject({
      timeLimit: 2.5,
      samples: [{ input: '1 2\n' }],
    });
  });

  test('loses nothing to a failed request, a second tab or another admin', async () => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await field(other, 'Title').waitFor();
    await fill(page, { Title: 'Mine' });
    await expect.poll(() => field(other, 'Title').inputValue()).toBe('Mine');
    await fill(other, { 'Memory limit (MiB)': '128' });
    await other.close();
    await page.route('**/api/v1/problems/two-numbers', (route) => route.abort(), { times: 1 });
    await press(page, 'Save');
    await page.getByRole('alert').waitFor();
    await expectConsoleError(/ERR_FAILED/);

    await site.admin.send('PATCH', 'problems/two-numbers', { title: 'Theirs' });
    await see(page, '"Title" was saved from elsewhere');
    await press(page, 'Keep mine');
    await save(page);
    expect(await site.admin.get('problems/two-numbers')).toMatchObject({ names: { en: 'Mine' }, memoryLimit: 128 });
  });

  test('finds a wrong solution that passed, and rejudges it with a new test', async () => {
    await site.admin.post('contests', plan('week', { problems: ['two-numbers'] }));
    const { storageState } = await site.signedIn('ada');
    const cookie = storageState.cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
    const ada = createClient(site.url);
    const { csrfToken } = (await ada.call('GET', 'session', undefined, { cookie })).json;
    const submission = { problem: 'two-numbers', contest: 'week', ...inC(SUBTLE) };
    const { json } = await ada.call('POST', 'submissions', submission, { cookie, 'x-csrf-token': csrfToken });
    expect((await site.admin.waitUntilDone(`submissions/${json.id}`)).verdict).toBe('AC');

    await page.goto('/contests/week/review');
    await press(page, 'Look for wrong solutions that passed');
    await see(page, 'Searched 1 of 1 accepted submissions. 1 fails.');
    expect(await page.getByRole('button', { name: 'Add the tests and rejudge' }).count()).toBe(0);
    await page.getByLabel('The statement allows this input').check();
    await checkAccessibility(page, 'wrong-solutions');
    await lookInChinese('/contests/week/review', '正确答案', 'wrong-solutions');
    await confirm(page, 'Add the tests and rejudge');
    await follow(page, /^See the rejudge/);
    await see(page, 'Wrong answer');
  });

  test('is offered a rejudge after an edit that can change verdicts', async () => {
    await page.goto('/admin/problems/two-numbers');
    await fill(page, { Tolerance: '1' });
    await save(page);
    await see(page, '1 submission was judged before that.');
    await confirm(page, 'Rejudge');
    await page.waitForURL(/rejudges/);
    await expect.poll(async () => (await site.admin.get('submissions/1')).verdict, { timeout: 60_000 }).toBe('AC');
  });

  test('is told that a time limit is pending, in the list and on the page', async () => {
    const files = echoPackage({ 'submissions/accepted/broken.c': SOURCES.CE }, '');
    await site.admin.send('PUT', 'problems/untimed', await zipOf(files));
    await site.admin.send('PATCH', 'problems/untimed', { practice: true });
    for (const path of ['/problems', '/problems/untimed']) {
      await page.goto(path);
      await see(page, /^Time limit pending · /);
    }
    await lookInChinese('/problems/untimed', '时间限制待定', 'pending-limit');
  });

  test('removes a problem, but not one that a homework has', async () => {
    await page.goto('/admin/problems/two-numbers');
    await confirm(page, 'Remove the problem');
    await see(page, /has this problem, so it is kept/i);
    await expectConsoleError(/409/);
    await site.admin.post('problems', { id: 'mistake', title: 'Mistake' });
    await page.goto('/admin/problems/mistake');
    await confirm(page, 'Remove the problem');
    await page.getByRole('link', { name: 'Nim', exact: true }).waitFor();
    expect(await page.getByRole('link', { name: 'Mistake' }).count()).toBe(0);
  });
});
