import { parse } from 'csv-parse/sync';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  confirm,
  getEditor,
  expectRows,
  fill,
  follow,
  checkAccessibility,
  runInSteps,
  press,
  download,
  see,
  signIn,
  submit,
  withChromium,
} from '../../../support/browser.js';
import { fileWith, folderWith, writeFiles } from '../../../support/files.js';
import { type Server, startServer } from '../../../support/server.js';
import { PLAINLY_WRONG, RIGHT } from '../solutions.js';

const DOUBLES = '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n';

// Its setter has made a mistake, which is fixed before the rejudge.
const problems = folderWith({
  'double/problem.yaml': 'grundy: 1\nname: Double',
  'double/statement/problem.en.md': 'Read $n$ and print $2n$.',
  'double/data/sample/1.in': '1\n',
  'double/data/sample/1.ans': '2\n',
  'double/data/secret/1.in': '21\n',
  'double/data/secret/1.ans': '4242\n',
});
let site: Server;
beforeAll(async () => void (site = await startServer({ flags: ['--problems', problems] })));
afterAll(async () => void (await site.stop()));
const { visit, expectConsoleError } = withChromium();

/** The value of a datetime-local input, in the browser's time zone of UTC. */
const minutesFromNow = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString().slice(0, 16);
const board = (page: Page) => page.getByRole('region', { name: 'Scoreboard' }).locator('tbody tr');
const number = /^\d+$/;
const solved = (star: string, tries: string) => new RegExp(`^${star}\\d+ ${tries}$`);

describe('a small contest', () => {
  runInSteps();
  let admin: Page;
  let ada: Page;
  let bo: Page;
  let audience: Page;
  let passwords: Record<string, string>;

  test('the printed link makes the admin', async () => {
    admin = await visit(site.setupLink);
    await fill(admin, { 'User name': 'teacher', Password: 'correct horse' });
    await checkAccessibility(admin, 'setup');
    await press(admin, 'Make the admin');
    await follow(admin, 'Admin');
    await see(admin, 'The judge is idle.');
    expect(admin.url()).not.toContain('#');
  });

  test('a spreadsheet makes the accounts', async () => {
    await follow(admin, 'Accounts');
    const csv = '\ufeffName,Display name\r\nada,Red team\r\nbo,蓝队\r\n';
    await admin.getByLabel('CSV file').setInputFiles(fileWith('class.csv', csv));
    await press(admin, 'Import');
    const rows = parse(await download(admin, 'Save their passwords'), { bom: true, from: 2 });
    passwords = Object.fromEntries(rows.map((row) => [row[0], row.at(-1)]));
    expect(Object.keys(passwords)).toEqual(['ada', 'bo']);
    await see(admin.getByRole('table'), '蓝队');
    await checkAccessibility(admin, 'accounts');
  });

  test('a form makes the contest, whose problems stay hidden until the start', async () => {
    await follow(admin, 'New contest');
    await fill(admin, { Name: 'Spring round', Id: 'spring', Start: minutesFromNow(90), 'Who may enter': 'ada\nbo' });
    for (const name of ['Nim', 'Double']) await admin.getByRole('checkbox', { name, exact: true }).check();
    await admin.getByLabel('Show the scoreboard to anyone').check();
    await checkAccessibility(admin, 'new-contest');
    await press(admin, 'Create the contest');
    await see(admin, 'Starts in');

    [ada, bo] = [await visit(`${site.url}/contests/spring`), await visit(`${site.url}/contests/spring`)];
    for (const [name, page] of Object.entries({ ada, bo })) {
      await follow(page, 'Sign in');
      await signIn(page, name, passwords[name]);
      await see(page, 'The problems will appear here at the start.');
    }
    expect(await ada.getByRole('main').innerText()).not.toMatch(/Nim|Double/);
    await checkAccessibility(ada, 'contest-upcoming');
  });

  test('at the start, the problems appear with no reload', async () => {
    await follow(admin, 'Manage');
    await fill(admin, { Start: minutesFromNow(-10) });
    await confirm(admin, 'Save the changes');
    await expectConsoleError(/status of 428/);
    await see(ada, 'Ends in');
    await expectRows(ada.getByRole('listitem'), [
      ['A', 'Nim 2 s · 256 MiB'],
      ['B', /^Double/],
    ]);
    await checkAccessibility(admin, 'contest-manage');
  });

  test('verdicts arrive live, and so does the scoreboard', async () => {
    audience = await visit(`${site.url}/contests/spring/scoreboard`);
    await follow(ada, 'Nim');
    await submit(ada, PLAINLY_WRONG, 'Wrong answer');
    await submit(ada, 'int main(', 'Compile error');
    await submit(ada, RIGHT, 'Accepted');
    await see(ada.getByRole('region', { name: 'Verdict' }), /\d+ ms · [\d.]+ MiB/);
    expect(await ada.getByText('Editorial').count()).toBe(0);
    await expectRows(board(audience), [
      ['1', 'Red team', '1', number, solved('★', '2 tries'), ''],
      ['2', '蓝队', '0', '0', '', ''],
    ]);
    const [, , , time, cell] = await board(audience).first().locator('> *').allInnerTexts();
    expect(Number(time)).toBe(Number(/\d+/.exec(cell)) + 20);
    await checkAccessibility(ada, 'contest-problem');
  });

  test('a failure reveals nothing about a secret test', async () => {
    await follow(bo, 'Double');
    await submit(bo, DOUBLES, 'Wrong answer');
    await follow(bo, 'Details');
    await see(bo, 'This test is secret while a contest or homework uses the problem.');
    expect(await bo.getByRole('main').innerText()).not.toContain('4242');
    await checkAccessibility(bo, 'submission-secret');
  });

  test('a question is answered in private, and an announcement reaches everyone', async () => {
    await bo.goto('/contests/spring/clarifications');
    await bo.getByLabel('About').selectOption('B. Double');
    await fill(bo, { Question: 'Are the tests right?' });
    await press(bo, 'Ask');
    await follow(admin, /^Clarifications ?1/);
    await fill(admin, { Answer: 'We will look.' });
    await press(admin, 'Send the answer');
    await see(bo, 'We will look.');
    await fill(admin, { Announcement: 'B will be rejudged.' });
    await press(admin, 'Announce');
    await see(ada, 'Announcement: B will be rejudged.');
    await follow(ada, 'Read all');
    await see(ada.getByRole('article'), 'B will be rejudged.');
    expect(await ada.getByRole('article').count()).toBe(1);
    await checkAccessibility(admin, 'clarifications');
  });

  test('a rejudge shows what it changed, keeps the earlier judging and moves the scoreboard', async () => {
    writeFiles(problems, { 'double/data/secret/1.ans': '42\n' });
    await follow(admin, 'Manage');
    await confirm(admin, 'Rejudge B');
    await expectRows(admin.getByRole('table').locator('tbody tr'), [
      ['#4', '蓝队', 'Double', 'Wrong answer', 'Accepted'],
    ]);
    await checkAccessibility(admin, 'rejudge');
    await expectRows(board(audience), [
      ['1', '蓝队', '1', number, '', solved('★', '1 try')],
      ['2', 'Red team', '1', number, solved('★', '2 tries'), ''],
    ]);
    await follow(admin, '#4');
    await follow(admin, 'First judging');
    await see(admin, 'This is an earlier judging');
    await see(admin.getByRole('figure', { name: 'Expected' }), '4242');
    await checkAccessibility(admin, 'submission-rejudged');
  });

  test('a freeze hides later results from all but the admin', async () => {
    await admin.goto('/contests/spring/manage');
    await confirm(admin, 'Freeze now');
    await see(audience, 'The scoreboard is frozen.');
    await ada.goto('/contests/spring/problems/B');
    await submit(ada, DOUBLES, 'Accepted');
    await expectRows(board(audience), [
      ['1', '蓝队', '1', number, '', solved('★', '1 try')],
      ['2', 'Red team', '1', number, solved('★', '2 tries'), '? 1 try'],
    ]);
    await checkAccessibility(audience, 'scoreboard-frozen');
    await follow(admin, 'Scoreboard');
    await expectRows(board(admin).first(), [
      ['1', 'Red team', '2', number, solved('★', '2 tries'), solved('', '1 try')],
    ]);
    await admin.getByLabel('Show what they see').click();
    await see(board(admin), '?');
  });

  test('the unfreeze shows all, and the results can be saved', async () => {
    await follow(admin, 'Manage');
    await confirm(admin, 'Unfreeze');
    await expectRows(board(audience).first(), [
      ['1', 'Red team', '2', number, solved('★', '2 tries'), solved('', '1 try')],
    ]);
    expect(await download(admin, 'Results as CSV')).toMatch(/\n1,ada,Red team,2,[^]*\n2,bo,蓝队,1,/);
    const { rows } = JSON.parse(await download(admin, 'Results as JSON'));
    expect(rows.map(({ user, score }) => [user.name, score])).toEqual([
      ['ada', 2],
      ['bo', 1],
    ]);
    await follow(admin, 'Submissions');
    await see(admin, '#5');
    await checkAccessibility(admin, 'contest-submissions');
    await follow(ada, 'Contests');
    await checkAccessibility(ada, 'contests');
  });

  test('the editorial stays closed in practice too, until the contest ends', async () => {
    await ada.goto('/problems/nim');
    await see(ada, 'This problem is in a contest that is running.');
    expect(await ada.getByText('Editorial').count()).toBe(0);
    await follow(admin, 'Manage');
    await fill(admin, { Start: minutesFromNow(-200) });
    await confirm(admin, 'Save the changes');
    await expectConsoleError(/status of 428/);
    await see(admin, 'Ended');
    await ada.getByText('Editorial').click();
    await see(ada, 'the XOR of the piles');
    await getEditor(ada).waitFor();
  });
});
