import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  checkAccessibility,
  expectRows,
  fill,
  follow,
  getEditor,
  press,
  see,
  signIn,
  submit,
  withChromium,
  write,
} from '../../../support/browser.js';
import { LONG_WAIT } from '../../../support/server.js';
import { echoPackage, plan, problemsFolder, SOURCES } from '../../server/fixtures.js';
import { withSite } from '../site.js';
import { PLAINLY_WRONG, RIGHT } from '../solutions.js';

const site = withSite(problemsFolder({ echo: echoPackage() }));
const { visit, expectConsoleError } = withChromium();

const visitAs = async (name: string, path: string) => visit(site.url + path, await site.signedIn(name));
const cardOf = (page: Page) => page.getByRole('region', { name: 'Verdict' });

function expectSource(page: Page, source: string) {
  const read = async () => (await getEditor(page).locator('.cm-line').allTextContents()).join('\n');
  return expect.poll(read, LONG_WAIT).toBe(source);
}

test('a verdict card names its submission and survives Back, and Edit brings the source back', async () => {
  const page = await visitAs('ada', '/problems/nim');
  await submit(page, PLAINLY_WRONG, 'Wrong answer');
  await write(page, 'python', 'print("draft")');
  await follow(page, 'Details');
  await page.goBack();
  await see(cardOf(page), /^Submission #1 · C · /);
  await see(cardOf(page), 'The source in the editor has changed since.');
  await checkAccessibility(page, 'verdict-card');

  await follow(page, 'Details');
  await press(page, 'Edit');
  await see(page, 'Other drafts (1)');
  await expectSource(page, PLAINLY_WRONG);
  expect(await page.getByLabel('Language', { exact: true }).inputValue()).toBe('c');
  await press(page, 'Other drafts (1)');
  await see(page.getByRole('dialog'), 'print("draft")');
});

test("Edit opens a contest's editor while it runs, which shows the entrant's total", async () => {
  const page = await visitAs('ada', '/problems/echo');
  await submit(page, SOURCES.AC, 'Accepted');
  await follow(page, 'Details');
  await site.admin.post('contests', plan('week', { name: 'Week 1', rules: 'homework' }));
  await press(page, 'Edit');
  await page.waitForURL('**/contests/week/problems/echo');
  await see(page, 'Your total on this problem: 0/100');
  expect(await cardOf(page).count()).toBe(0);
  await submit(page, SOURCES.AC, 'Accepted · 100/100');
  await see(page, 'Your total on this problem: 100/100');
  await checkAccessibility(page, 'own-total');
  await page.goto('/contests/week');
  await see(page.getByRole('listitem'), 'Solved · 100/100');
});

test('filters find a problem by part of its title, in any language and case', async () => {
  const page = await visitAs('ada', '/submissions');
  await fill(page, { 'Problem title': '姆游' });
  await expectRows(page.locator('tbody tr'), [['#1', /:/, 'Nim', 'C', 'Wrong answer', /ms/, /MiB/]]);
  await fill(page, { 'Problem title': 'eCH' });
  await expect.poll(() => page.locator('td.main').allInnerTexts(), LONG_WAIT).toEqual(['Echo (Week 1)', 'Echo']);
  await follow(page, 'Problems');
  await fill(page, { 'Problem title': 'ECHO' });
  const titles = page.getByRole('list', { name: 'Problems' }).getByRole('link');
  await expect.poll(() => titles.allInnerTexts(), LONG_WAIT).toEqual(['Echo']);
  await titles.click();
  await page.goBack();
  await expect.poll(() => titles.allInnerTexts(), LONG_WAIT).toEqual(['Echo']);
});

test('a Submit that was not sent says so, in place of the verdict before it', async () => {
  const page = await visitAs('bob', '/problems/nim');
  await submit(page, RIGHT, 'Accepted');
  await write(page, 'c', PLAINLY_WRONG);
  await page.route('**/submissions', (route) => route.abort(), { times: 1 });
  await press(page, 'Submit');
  await see(page.getByRole('alert'), 'The server has not confirmed this submission.');
  await expectConsoleError(/ERR_FAILED/);
  expect(await cardOf(page).count()).toBe(0);
  await checkAccessibility(page, 'not-submitted');

  await page.context().clearCookies();
  await press(page, 'Submit');
  await see(page.getByRole('alert'), 'Your session has ended');
  await expectConsoleError(/401/);
  await follow(page, 'Sign in');
  await signIn(page, 'bob', await site.ensureAccount('bob'));
  await see(page.getByRole('alert'), 'Not submitted. Sign in first');
  await expectSource(page, PLAINLY_WRONG);
});

test('a request that fails is shown, and tried again', async () => {
  const page = await visitAs('bob', '/submissions');
  await see(page.locator('tbody'), 'Accepted');
  await page.route('**/api/v1/submissions?*', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  await site.admin.post('rejudges', { problem: 'nim' });
  await see(page, 'Part of this page could not be updated. The server answered 502.');
  await expect.poll(async () => (await site.admin.get('rejudges/1')).done, LONG_WAIT).toBe(2);
  await page.unrouteAll({ behavior: 'wait' });
  await page.getByText('could not be updated').waitFor({ state: 'detached' });
  await expectConsoleError(/502/);
});

test("one's own input survives a reload", async () => {
  const page = await visitAs('bob', '/problems/nim');
  await page.getByLabel('Use my own input').check();
  await fill(page, { 'Your input': '2\n5 6' });
  await page.reload();
  expect(await page.getByLabel('Your input').inputValue()).toBe('2\n5 6');
});

test('"Skip to the content" does not spoil a reset link', async () => {
  await site.ensureAccount('forgetful');
  const page = await visit(site.url + (await site.admin.post('users/forgetful/reset-link')).path);
  await page.getByRole('link', { name: 'Skip to the content' }).press('Enter');
  await page.keyboard.press('Tab');
  await page.keyboard.type('a new password\n');
  await see(page.getByRole('banner'), 'forgetful');
});

test('the language follows the browser, can be switched, and survives signing in', async () => {
  const password = await site.ensureAccount('wei');
  const page = await visit(`${site.url}/sign-in?next=/problems/nim`);
  await press(page, '简体中文');
  await fill(page, { 用户名: 'wei', 密码: 'not the password' });
  await press(page, '登录');
  await see(page.getByRole('alert'), '用户名或密码错误');
  await expectConsoleError(/401/);
  await fill(page, { 密码: password });
  await press(page, '登录');
  await page.getByRole('textbox', { name: '源代码' }).press('ControlOrMeta+f');
  await page.getByPlaceholder('查找').waitFor();
  expect(await page.locator('html').getAttribute('lang')).toBe('zh-CN');

  const chinese = await visit(site.url, { locale: 'zh-CN' });
  await see(chinese.getByRole('banner'), '登录');
  await press(chinese, 'English');
  await follow(chinese, 'Nim');
});
