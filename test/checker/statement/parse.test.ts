import { expect, test } from 'vitest';
import { findGaps, parseToOutline } from './outline.js';

test.for([
  ['$a_i * b_i * c$ and `$x$`', 'p[$[a_i * b_i * c] and code[$x$]]'],
  ['$$x^2$$', 'p[$$[x^2]]'],
  ['$$\nx\n$$', '$$[x]'],
  ['有$n$堆（$1 \\le n$）', 'p[有$[n]堆（$[1 \\le n]）]'],
  ['![](a.png){width="40%"} b', 'p[img=a.png[] b]'],
  ['![](file://a.png =100x) b', 'p[img=file://a.png[] b]'],
  ['1~5 or 7~9', 'p[1~5 or 7~9]'],
  ['|a|\n|-|\n|1|', 'table[thead[tr[th[a]]] tbody[tr[td[1]]]]'],
  ['a <b onclick="x()">b</b> x<sub>1</sub><sup>2</sup>', 'p[a b[b] xsub[1]sup[2]]'],
  ['<center><img src="a.png" onerror="x()"></center>', 'center[img=a.png[]]'],
  ['<p style="text-align: center; position: fixed">a</p>', 'p=center[a]'],
  ['<details><summary>Hint</summary>\n\n*a*\n\n</details>', 'details[summary[Hint] p[em[a]]]'],
  ['<table><tr><td colspan=2>$a<b$ <code>$c$</code></td></tr></table>', 'table[tbody[tr[td=2[$[a<b] code[$c$]]]]]'],
  ['vector<int>, <input> and a<b and c>d', 'p[vector<int>, <input> and a<b and c>d]'],
  ['<a href="javascript:x()">a</a>', 'p[a[a]]'],
  ['<script>x()</script>\n\n<iframe src="/"></iframe>\n\nb', '?element[<script>] ?element[<iframe>] p[b]'],
])('Markdown %j', async ([source, expected]) => {
  expect(await parseToOutline('markdown', source)).toBe(expected);
  expect(await parseToOutline('markdown', source.replaceAll('\n', '\r\n'))).toBe(expected);
});

test("HTML has Polygon's formulas and headings, without its title and samples", async () => {
  const page = `<html><head><title>T</title></head><body><div class="problem-statement"><div class="header">A+B</div>
    <div class="section-title">Input</div><p>$$$n$$$, $$$$$$m$$$$$$, \\(k\\) for $5</p><pre>$$$x$$$</pre>
    <div class="sample-tests">1 2</div></div></body></html>`;
  expect(await parseToOutline('html', page)).toBe(
    'div[span[] h2[Input]p[$[n], $$[m], $[k] for $5]pre[$$$x$$$] span[]]',
  );
});

test('plain text has no markup', async () => {
  expect(await parseToOutline('text', '*a* $b$ <i>')).toBe('pre[*a* $b$ <i>]');
});

test('a formula that KaTeX rejects, or would only name, is a gap', async () => {
  expect(await findGaps('markdown', String.raw`$\frac{1}$ $\href{a}{b}$ $\def\a{\a}\a$ $\mbox{fine}$`)).toEqual([
    String.raw`formula \frac{1}`,
    String.raw`formula \href{a}{b}`,
    String.raw`formula \def\a{\a}\a`,
  ]);
});
