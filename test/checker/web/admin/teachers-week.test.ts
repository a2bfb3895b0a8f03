import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  checkAccessibility,
  download,
  expectRows,
  fill,
  follow,
  press,
  runInSteps,
  see,
  signIn,
  submit,
  withChromium,
} from '../../../support/browser.js';
import { fileWith } from '../../../support/files.js';
import { zipOf } from '../../../support/packages.js';
import { type Server, startServer } from '../../../support/server.js';
import { twiceUpTo } from '../../server/contests/class-fixtures.js';
import { MINUTE } from '../../server/fixtures.js';

const { visit, expectConsoleError } = withChromium();
const PASSWORD = 'long enough';
const CLASS = `Class list\r\nusername,display name,password,class\r\nada,Ada,${PASSWORD},3B\r\nwei,小伟,${PASSWORD},3B\r\ncy,Cy,,\r\n`;

/** The visitors' time zone is UTC. */
const inMinutes = (minutes: number) => new Date(Date.now() + minutes * MINUTE).toISOString().slice(0, 16);

describe("a teacher's week, from an empty server to the gradebook", () => {
  runInSteps();
  let server: Server;
  let teacher: Page;
  let ada: Page;
  let wei: Page;

  beforeAll(async () => void (server = await startServer()));
  afterAll(async () => void (await server.stop()));

  async function visitAs(name: string) {
    const page = await visit(`${server.url}/sign-in`);
    await signIn(page, name, PASSWORD);
    return page;
  }

  test('the teacher makes an account, and the class from its list', async () => {
    teacher = await visit(server.setupLink);
    await fill(teacher, { 'User name': 'teacher', Password: PASSWORD });
    await press(teacher, 'Make the admin');
    await follow(teacher, 'Admin');
    await follow(teacher, 'Accounts');
    await teacher.getByLabel('CSV file').setInputFiles(fileWith('3B.csv', CLASS));
    await press(teacher, 'Import');
    await see(teacher, 'Their groups: 3B.');
    await follow(teacher, 'Groups');
    await checkAccessibility(teacher, 'admin-groups');
    await follow(teacher, '3B');
    await fill(teacher, { 'User names': 'cy' });
    await press(teacher, 'Add');
    await see(teacher.getByRole('table', { name: 'Members' }), 'Cy');
  });

  test('the teacher makes a problem from a zip of tests and a right solution', async () => {
    const tests = [1, 500, 20, 7000].flatMap((n, index) => [
      [`tests/input${index + 1}.txt`, `${n}\r\n`],
      [`tests/output${index + 1}.txt`, `${2 * n}\r\n`],
    ]);
    await teacher.goto('/admin/problems');
    await press(teacher, 'New problem');
    await fill(teacher, { Title: 'Twice' });
    await press(teacher, 'Create');
    await fill(teacher, { Statement: 'Print $2n$.' });
    await teacher
      .getByLabel('Upload a zip of tests')
      .setInputFiles(fileWith('tests.zip', await zipOf(Object.fromEntries(tests))));
    await teacher.getByRole('checkbox', { name: /1$/ }).check();
    await teacher.getByLabel('Open a solution').setInputFiles(fileWith('twice.c', twiceUpTo(9999)));
    await press(teacher, 'Save');
    await see(teacher, /^Saved\.$/);
    await see(teacher, /^Verified$/);
  });

  test('the teacher sets homework for the class', async () => {
    await follow(teacher, 'New homework');
    await fill(teacher, { Name: 'Week 1', Start: inMinutes(-60), 'Late penalty in percent': '20' });
    await teacher.getByLabel('Twice').check();
    await teacher.getByLabel('3B').check();
    await teacher.getByLabel('Show students their smallest failing input').check();
    await press(teacher, 'Set the homework');
    await see(teacher.getByRole('alert'), 'A late penalty needs a late deadline.');
    await fill(teacher, { Deadline: inMinutes(600), 'Late deadline': inMinutes(1200) });
    await checkAccessibility(teacher, 'admin-new-homework');
    await press(teacher, 'Set the homework');
    await see(teacher, 'Due in');
  });

  test('a student gets part of the marks, and the smallest failing input', async () => {
    ada = await visitAs('ada');
    await checkAccessibility(ada, 'home-homework');
    await follow(ada, 'Week 1');
    await follow(ada, 'Twice');
    await submit(ada, twiceUpTo(100), 'Wrong answer · 50/100');
    await see(ada.getByRole('region', { name: 'Counterexample' }), /^101\s*$/);
    await checkAccessibility(ada, 'homework-problem');
  });

  test('a student sees only their own marks', async () => {
    wei = await visitAs('wei');
    await wei.goto('/contests/week-1/scoreboard');
    await expectRows(wei.getByRole('region', { name: 'Scoreboard' }).locator('tbody tr'), [['小伟 (you)', '0', '']]);
    await checkAccessibility(wei, 'homework-marks');
  });

  test('after the deadline a submission is late', async () => {
    const { submittedAt } = await (await teacher.request.get('/api/v1/submissions/1')).json();
    const { plan } = await (await teacher.request.get('/api/v1/contests/week-1')).json();
    // The form takes whole minutes, so the deadline is moved through the API.
    const minutes = (Date.parse(submittedAt) + 1 - Date.parse(plan.start)) / MINUTE;
    await (await server.user('clock', '--admin')).send('PATCH', 'contests/week-1', { minutes });
    await see(wei, 'A submission now loses 20% of its points');
    await wei.goto('/contests/week-1/problems/A');
    await submit(wei, `// Mine.\n${twiceUpTo(9999)}`, 'Accepted · 100/100');
    await wei.goto('/contests/week-1');
    await see(wei.locator('.facts'), '80/100');
    await checkAccessibility(wei, 'homework-late');
  });

  test('the teacher is warned of an edit that drops marks, and compares the sources', async () => {
    await follow(teacher, 'Manage');
    await fill(teacher, { 'Late deadline': '', 'Late penalty in percent': '0', Deadline: inMinutes(-30) });
    await press(teacher, 'Save the changes');
    await see(teacher.getByRole('dialog'), '2 submissions will no longer count.');
    await press(teacher.getByRole('dialog'), 'Cancel');
    await expectConsoleError(/428/);
    await checkAccessibility(teacher, 'homework-manage');
    await follow(teacher, 'Review');
    await press(teacher, 'Find similar pairs');
    await teacher.getByText(/% in problem A: (?:Ada and 小伟|小伟 and Ada)/).click();
    await see(teacher.getByRole('region', { name: 'Similar sources' }), '// Mine.');
    await checkAccessibility(teacher, 'homework-review');
    expect(await download(teacher, 'All sources as a zip')).toContain('sources/wei/A/2-AC.c');
  });

  test('the pages are in Chinese for a browser that prefers it', async () => {
    const page = await visit(server.url, { storageState: await teacher.context().storageState(), locale: 'zh-CN' });
    for (const [path, text] of [
      ['admin', '评测队列'],
      ['admin/accounts', '从表格批量添加'],
      ['admin/new-homework', '迟交截止时间'],
      ['admin/groups/3B', '未交'],
      ['contests/week-1/scoreboard', '迟交'],
      ['contests/week-1/manage', '重测整份作业'],
      ['contests/week-1/review', '查找相似的代码'],
    ]) {
      await page.goto(`/${path}`);
      await see(page, text);
      await checkAccessibility(page, `zh-${path.replaceAll('/', '-')}`);
    }
  });

  test('the gradebook has the marks, on the page and as CSV', async () => {
    await teacher.goto('/admin/groups/3B');
    await expectRows(teacher.getByRole('region', { name: 'Gradebook' }).locator('tbody tr'), [
      ['Ada', '50', '50'],
      ['Cy', '0', 'Missing'],
      ['小伟', '80', '80 late'],
    ]);
    await checkAccessibility(teacher, 'gradebook');
    expect(await download(teacher, 'Gradebook as CSV')).toContain(
      'total,Week 1\r\nada,Ada,50,50\r\ncy,Cy,0,0\r\nwei,小伟,80,80',
    );
  });
});
