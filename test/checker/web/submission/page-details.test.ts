import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkAccessibility, see, withChromium } from '../../../support/browser.js';
import { cProgram, echoPackage, plan, problemsFolder, program, SECRET } from '../../server/fixtures.js';
import { withSite } from '../site.js';
import { SUBTLY_WRONG } from '../solutions.js';

const LONG = `${'1234567 '.repeat(400)}\n`;
const site = withSite(
  problemsFolder({
    echo: echoPackage(),
    long: echoPackage({ 'data/sample/1.in': LONG, 'data/sample/1.ans': 'and so on...' }),
  }),
);
const { visit } = withChromium();

/** Submits as a student whose browser is in Chinese, and opens the submission's page. */
async function openSubmission(submission: object) {
  const page = await visit(site.url, { ...(await site.signedIn('wei')), locale: 'zh-CN' });
  const { csrfToken } = await (await page.request.get('/api/v1/session')).json();
  const reply = await page.request.post('/api/v1/submissions', {
    data: submission,
    headers: { 'x-csrf-token': csrfToken },
  });
  const path = `submissions/${(await reply.json()).id}`;
  await page.goto(`/${path}`);
  return { page, path };
}

test("a verdict's reason and a counterexample's explanation are in Chinese", async () => {
  const { page, path } = await openSubmission({ problem: 'nim', language: 'c', source: SUBTLY_WRONG });
  await see(page.getByRole('region', { name: '最小反例' }), '；你输出了 No');
  await page.getByText('未通过的测试点').click();
  await see(page, /^第 1 行：期望 "\w+"，实际为 "\w+"$/);
  await checkAccessibility(page, 'submission-chinese');
  expect((await site.admin.get(path)).message).toMatch(/^line 1: expected "\w+", found "\w+"$/);

  await see((await openSubmission(program('RTE'))).page, '程序被 SIGABRT 终止（异常中止');
});

test('only a text that is cut is marked as cut, and a test can be downloaded whole', async () => {
  const { page } = await openSubmission(program('WA', { problem: 'long' }));
  const input = page.getByRole('figure', { name: '输入' });
  await see(input, '已截断：全文 3.1 KiB');
  expect(await page.getByText('已截断').count()).toBe(1);
  const [download] = await Promise.all([page.waitForEvent('download'), input.getByRole('link').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(LONG);
  await checkAccessibility(page, 'submission-cut');
});

test("a secret test's reason is withheld with its message", async () => {
  await site.admin.post('contests', plan('round'));
  const { page, path } = await openSubmission(program('WA', { source: cProgram('puts("hello");'), contest: 'round' }));
  await see(page, '该测试点不公开');
  expect(await (await page.request.get(`/api/v1/${path}`)).text()).not.toContain(SECRET);
});
