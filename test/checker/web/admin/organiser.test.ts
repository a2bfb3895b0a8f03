import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import {
  confirm,
  expectRows,
  fill,
  follow,
  checkAccessibility,
  runInSteps,
  press,
  see,
  submit,
  withChromium,
} from '../../../support/browser.js';
import { fileWith } from '../../../support/files.js';
import { numbered, polygonFiles } from '../../../support/polygon.js';
import { zipOf } from '../../../support/packages.js';
import { cProgram } from '../../server/fixtures.js';
import { withSite } from '../site.js';

const site = withSite();
const { visit, expectConsoleError } = withChromium();

const STATEMENT = String.raw`\problemname{Squares}
Given $n$, print \emph{its square}:
\[ n^2 = \sum_{i=1}^{n} (2i - 1) \]
\section*{Scoring}
\begin{tabular}{|l|l|}
\hline Points & Limit \\ \hline 30 & $n \le 10$ \\ 70 & $n \le 10^6$ \\ \hline
\end{tabular}`;

function squaresPackage(more = {}) {
  return zipOf({
    'problem.yaml': 'problem_format_version: 2025-09\nname: Squares\ntype: scoring\nlimits: { time_limit: 10 }\n',
    'statement/problem.en.tex': STATEMENT,
    'data/sample/1.in': '2\n',
    'data/sample/1.ans': '4\n',
    'data/secret/1-small/test_group.yaml': 'max_score: 30\n',
    'data/secret/1-small/1.in': '7\n',
    'data/secret/1-small/1.ans': '49\n',
    'data/secret/2-large/test_group.yaml': 'max_score: 70\n',
    'data/secret/2-large/1.in': '1000000\n',
    'data/secret/2-large/1.ans': '1000000000000\n',
    ...more,
  });
}

const printing = (value: string) => cProgram(`long n; scanf("%ld", &n); printf("%ld\\n", (long)(${value}));`);
const rowsOf = (page: Page, name: string) => page.getByRole('table', { name }).locator('tbody tr');
const board = (page: Page) => page.getByRole('region', { name: 'Scoreboard' }).locator('tbody tr');

describe('a contest for points, from files', () => {
  runInSteps();
  let admin: Page;
  let ada: Page;

  async function upload(zip: Buffer | string) {
    await admin.getByLabel('Package', { exact: true }).setInputFiles(fileWith('Squares.zip', zip));
    await press(admin, 'Upload');
  }

  test('an invalid upload is explained, and a package stays hidden', async () => {
    admin = await visit(`${site.url}/admin/problems`, await site.signedIn('admin'));
    await upload('not a zip');
    await see(admin.getByRole('alert'), /zip/);
    await expectConsoleError(/status of 4/);
    await upload(await squaresPackage());
    await see(admin, 'Uploaded.');
    expect(await admin.getByLabel('Open squares for practice').isChecked()).toBe(false);
    await checkAccessibility(admin, 'admin-problems');
  });

  test('a mistake in a YAML file is named, and the corrected file makes the contest', async () => {
    async function create(problem: string) {
      const start = new Date().toISOString();
      const yaml = `id: cup\r\nname: Autumn cup\r\nstart: ${start}\r\nminutes: 90\r\nrules: ioi\r\nproblems: [${problem}]\r\n`;
      await admin.getByLabel('Contest file').setInputFiles(fileWith('cup.yaml', yaml));
      await press(admin, 'Create from the file');
    }
    await follow(admin, 'New contest');
    await create('sqares');
    await see(admin.getByRole('alert'), 'sqares');
    await expectConsoleError(/status of 4/);
    await create('squares');
    await see(admin, 'Ends in');
    await checkAccessibility(admin, 'contest-overview');
  });

  test('a LaTeX statement is typeset, and the best points of each group count', async () => {
    ada = await visit(`${site.url}/contests/cup/problems/A`, await site.signedIn('ada'));
    await see(ada.locator('.prose em'), 'its square');
    await see(ada.locator('.prose table'), 'Limit');
    await submit(ada, printing('(int)(n * n)'), 'Wrong answer · 30/100');
    await checkAccessibility(ada, 'problem-latex');
    await follow(admin, 'Scoreboard');
    await expectRows(board(admin), [['1', 'ada', '30', '30 1 try']]);
    await checkAccessibility(admin, 'scoreboard-points');
    await submit(ada, printing('n == 7 ? 0 : n * n'), 'Wrong answer · 70/100');
    await expectRows(board(admin), [['1', 'ada', '100', '★100 2 tries']]);
    await follow(ada, 'Details');
    await expectRows(rowsOf(ada, 'Subtasks'), [
      ['sample', 'Accepted', '0/0'],
      [/small/, 'Wrong answer', '0/30'],
      [/large/, 'Accepted', '70/70'],
    ]);
    await checkAccessibility(ada, 'submission-groups');
  });

  test('a judge error is flagged until a rejudge clears it', async () => {
    await admin.goto('/admin/problems');
    await upload(await squaresPackage({ 'output_validator/crash.c': cProgram('abort();') }));
    await see(admin, 'There is a problem squares already.');
    await fill(admin, { Id: 'squares' });
    await press(admin, 'Upload');
    await press(admin.getByRole('dialog'), 'Replace');
    await see(admin, 'It replaced squares, and the verdicts of 2 submissions are from the old version.');
    await admin.getByRole('button', { name: 'Rejudge squares' }).waitFor();
    await checkAccessibility(admin, 'problem-replaced');
    await ada.goto('/contests/cup/problems/A');
    await submit(ada, printing('n * n'), 'Judge error');
    await see(ada, 'It costs you nothing.');
    await follow(admin, /^Admin ?1 JE/);
    await checkAccessibility(admin, 'queue');
    await follow(admin, '1 submission');
    await follow(admin, '#3');
    await admin.getByRole('figure', { name: 'Cause' }).waitFor();
    await checkAccessibility(admin, 'judge-error');

    await site.admin.send('PUT', 'problems/squares', await squaresPackage());
    await press(admin, 'Rejudge');
    await see(ada.getByRole('region', { name: 'Verdict' }), 'Accepted · 100/100');
    await admin.getByRole('link', { name: 'Admin', exact: true }).waitFor();
  });

  test('a problem and a contest are rejudged as a whole', async () => {
    await admin.goto('/admin/problems');
    await press(admin.getByRole('row', { name: 'Squares' }), 'Rejudge');
    await checkAccessibility(admin, 'dialog');
    await press(admin.getByRole('dialog'), 'Rejudge');
    await see(admin, 'No verdict changed.');
    await admin.goto('/contests/cup/manage');
    await confirm(admin, 'Rejudge the contest');
    await see(admin, 'No verdict changed.');
    await follow(admin, 'Rejudges');
    await expectRows(rowsOf(admin, 'Rejudges'), [
      ['3: contest cup', 'admin', /:/, '3 of 3', '0'],
      ['2: problem squares', 'admin', /:/, '3 of 3', '0'],
      ['1: submission #3', 'admin', /:/, '1 of 1', '1'],
    ]);
    await checkAccessibility(admin, 'rejudges');
  });
});

test('a Polygon package is uploaded and opened for practice, with its statement', async () => {
  const problem = `<names><name language="english" value="Parrot"/></names>
    <statements><statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>`;
  const statement = String.raw`\begin{problem}{Parrot}{standard input}{standard output}{5 seconds}{128 megabytes}
Say $x$ \textbf{again}.
\InputFile
One number.
\end{problem}`;
  const files = polygonFiles({ problem, tests: ['sample="true"'] }, numbered(17), {
    'statements/english/problem.tex': statement,
  });
  const admin = await visit(`${site.url}/admin/problems`, await site.signedIn('admin'));
  await admin.getByLabel('Package', { exact: true }).setInputFiles(fileWith('parrot-3$linux.zip', await zipOf(files)));
  await fill(admin, { Id: 'parrot' });
  await press(admin, 'Upload');
  await Promise.all([
    admin.waitForResponse((response) => response.request().method() === 'PATCH'),
    admin.getByLabel('Open parrot for practice').click(),
  ]);

  const page = await visit(site.url);
  await follow(page, 'Parrot');
  await page.getByRole('heading', { name: 'Input' }).waitFor();
  await see(page.getByRole('figure', { name: 'Input 1' }), '17');
  expect(await page.locator('.prose').innerText()).not.toContain('megabytes');
  await checkAccessibility(page, 'problem-polygon');
});
