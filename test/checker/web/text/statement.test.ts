import { expect, test } from 'vitest';
import { checkAccessibility, press, see, withChromium } from '../../../support/browser.js';
import { folderWith } from '../../../support/files.js';
import { LONG_WAIT } from '../../../support/server.js';
import { withSite } from '../site.js';

/** One page of 72 by 36 points, filled with red. */
const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 72 36]/Contents 4 0 R>> endobj
4 0 obj <</Length 23>> stream
1 0 0 rg 0 0 72 36 re f
endstream endobj
trailer <</Root 1 0 R>>`;

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><circle cx="20" cy="10" r="9"/></svg>';
const LONG_INPUT = '1234567 '.repeat(10_000);

const LATEX = String.raw`\problemname{Piles}\graphicspath{{img/}}\input{macros}
\illustration{0.25}{dot}{A \textcolor{blue}{dot}}
Figure~\ref{red} shows $n \le \num{\maxn}$ piles.\footnote{See \url{https://example.com/a%20b}.} Use \href{../attachments/tool.html}{the tool}.
\begin{figure}[h]\centering\includegraphics{red}\caption{All red}\label{red}\end{figure}
\begin{enumerate}[label=(\alph*)]\item First. \item Second, $\broken$.\end{enumerate}
\begin{tikzpicture}\draw (0,0) -- (1,1);\end{tikzpicture} \includegraphics{gone} % \includegraphics{hint}
\nextsample
After the first sample.
\begin{center}\begin{tabular}{|c|r|}\hline\multicolumn{2}{|c|}{Points}\\\hline 1 & \cellcolor{green}20\\\hline\end{tabular}\end{center}`;

const site = withSite(
  folderWith({
    'piles/problem.yaml': 'problem_format_version: 2025-09\nname: { en: Piles, zh: 石堆 }\nlimits: { time_limit: 1 }\n',
    'piles/statement/problem.en.tex': LATEX,
    'piles/statement/macros.tex': String.raw`\def\maxn{100000}`,
    'piles/statement/problem.zh.md': `水是 H<sub>2</sub>O。\n\n<center><img src="img/dot.svg" width="80" alt="圆点"></center>\n
{{remainingsamples}}\n<details><summary>提示</summary>$n$ 很大</details>\n\n![](gone.png)`,
    'piles/statement/img/red.pdf': PDF,
    'piles/statement/img/dot.svg': SVG,
    'piles/statement/img/hint.svg': SVG,
    'piles/attachments/tool.html': '<script>alert(1)</script>',
    'piles/data/sample/1.in': `${'12345 '.repeat(20)}\n`,
    'piles/data/sample/1.ans': '1\n',
    'piles/data/sample/2.in': LONG_INPUT,
    'piles/data/sample/2.ans': '2\n',
    'piles/data/secret/1.in': '1\n',
    'piles/data/secret/1.ans': '1\n',
  }),
);
const { visit } = withChromium();

test('a LaTeX statement has its figures, and marks what it cannot show', async () => {
  const page = await visit(`${site.url}/problems/piles`);
  const picture = page.getByRole('figure', { name: /Figure\s1: All red/ }).locator('img');
  await expect.poll(() => picture.evaluate((image) => image.complete && image.width), LONG_WAIT).toBe(96);
  const pixel = await picture.evaluate((image) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(image, -50, -50);
    return [...context.getImageData(0, 0, 1, 1).data];
  });
  expect(pixel).toEqual([255, 0, 0, 255]);
  expect(await page.locator('.prose').innerText()).toMatch(/Figure\s1 shows[^]*Input 1[^]*After the first sample/);
  expect(await page.locator('.prose').innerText()).not.toMatch(/\\|Input 2/);
  expect(
    await page
      .locator('.prose li')
      .first()
      .evaluate((item) => item.style.listStyleType),
  ).toBe('"(a) "');
  await see(page, 'A drawing cannot be shown here');
  await see(page, 'Missing figure: gone');
  await press(page, 'Its source');
  await see(page, '\\broken');
  await checkAccessibility(page, 'statement-latex');

  await page.setViewportSize({ width: 320, height: 600 });
  const clipped = (blocks) => blocks.filter((block) => block.scrollWidth > block.clientWidth).length;
  expect(await page.locator('.samples pre').evaluateAll(clipped)).toBe(0);
});

test('a cut sample and the attachments are downloads, for those who may read the statement', async () => {
  const page = await visit(`${site.url}/problems/piles`);
  await see(page, 'Cut: this is only the start');
  const expected = [
    [/Download it whole/, LONG_INPUT],
    ['tool.html', '<script>alert(1)</script>'],
    ['the tool', '<script>alert(1)</script>'],
  ] as const;
  const urls: string[] = [];
  for (const [name, body] of expected) {
    const url = (await page.getByRole('link', { name }).getAttribute('href'))!;
    const reply = await page.request.get(url);
    expect(reply.headers()).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': expect.stringMatching(/^attachment/),
    });
    expect(await reply.text()).toBe(body);
    urls.push(url);
  }
  const others = [
    'files/statement/en/img/hint.svg',
    'files/statement/en/macros.tex',
    'files/statement/en/problem.en.tex',
    'attachments/..%2Fdata%2Fsecret%2F1.in',
    'samples/3/input',
  ];
  for (const path of others)
    expect((await page.request.get(`/api/v1/problems/piles/${path}`)).status(), path).toBe(404);
  await page.goto('about:blank');
  await site.admin.send('PATCH', 'problems/piles', { practice: false });
  for (const url of urls) expect((await page.request.get(url)).ok(), url).toBe(false);
  await site.admin.send('PATCH', 'problems/piles', { practice: true });
});

test("a statement is in the pages' language until the reader chooses, which survives signing in", async () => {
  const page = await visit(`${site.url}/problems/piles`, { locale: 'zh-CN' });
  await expect.poll(() => page.getByRole('img', { name: '圆点' }).evaluate((image) => image.width), LONG_WAIT).toBe(80);
  expect(await page.locator('.prose sub').innerText()).toBe('2');
  await see(page, '缺少图片：gone.png');
  await checkAccessibility(page, 'statement-chinese');
  await press(page.locator('article'), 'English');
  await page.context().addCookies((await site.signedIn('reader')).storageState.cookies);
  await page.reload();
  await see(page, 'reader');
  await see(page, 'After the first sample.');
});
