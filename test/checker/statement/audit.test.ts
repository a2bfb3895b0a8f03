import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ENGLISH } from '../../../checker/i18n/translator.js';
import { listTexts } from '../../../checker/problem/texts.js';
import { loadProblem } from '../../../checker/readers/load.js';
import { auditStatements } from '../../../checker/statement/audit.js';
import { loadSource } from '../../../checker/statement/source.js';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';

const raw = String.raw;
const SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>';

const packageWith = (files: Record<string, string>) =>
  folderWith({
    'problem.yaml': 'problem_format_version: 2025-09\nname: P\nlimits: { time_limit: 2 }\nconstants: { max_n: 100 }\n',
    'data/secret/1.in': 'SECRET\n',
    'data/secret/1.ans': 'SECRET\n',
    ...files,
  });

async function read(folder: string) {
  const problem = await loadProblem(folder);
  const [file] = listTexts(problem, 'statement');
  return {
    source: file && loadSource(problem, file),
    findings: (await auditStatements(problem)).map(ENGLISH.translate),
  };
}

test('includes and constants are filled in, and no comment of any file is left', async () => {
  const { source, findings } = await read(
    packageWith({
      'statement/problem.en.tex': raw`\input{macros}\input parts/story \note{SECRET} \constant{max_n} \timelimit % \input{old}`,
      'statement/macros.tex': raw`\newcommand{\note}[1]{} % SECRET`,
      'statement/parts/story.tex': raw`Once {{max_n}} \note{SECRET}\iffalse SECRET\fi \verbatiminput{code.c}`,
      'statement/code.c': 'a % b\n',
      'statement/old.tex': 'SECRET',
    }),
  );
  expect(source).toMatch(/timelimit\}\{2\}[^]*Once 100[^]*a % b[^]*\{100\}/);
  expect(source).not.toContain('SECRET');
  expect(findings).toEqual([]);
});

test("no test, editorial or other file of the jury's or the machine's can be included or shown", async () => {
  const outside = fileWith('outside.tex', 'SECRET');
  const includes = [
    '../data/secret/1.ans',
    'data/secret/1.in',
    'solution.en',
    '../solution/idea',
    '../notes',
    outside,
    'link',
  ];
  const figures = ['../data/secret/1.svg', '../solution/idea.svg'];
  const folder = packageWith({
    'problem_statement/problem.tex':
      includes.map((name) => raw`\input{${name}}\verbatiminput{${name}}`).join('') +
      figures.map((name) => raw`\includegraphics{${name}}`).join(''),
    'problem_statement/solution.en.tex': 'SECRET',
    'solution/idea.tex': 'SECRET',
    'solution/idea.svg': SVG,
    'data/secret/1.svg': SVG,
    'notes.tex': 'SECRET',
  });
  symlinkSync('../data/secret/1.in', join(folder, 'problem_statement/link.tex'));
  const { source, findings } = await read(folder);
  expect(source).not.toContain('SECRET');
  expect(findings).toEqual([
    ...includes.map((name) => expect.stringContaining(`problem_statement/problem.tex: ${name} cannot be included`)),
    ...figures.map((name) => `problem_statement/problem.tex: the figure ${name} is missing`),
  ]);
});

test('includes that go round or multiply come to an end', async () => {
  const levels = Array.from({ length: 20 }, (_, at) => [`statement/f${at}.tex`, raw`x\input{f${at + 1}}`.repeat(5)]);
  const { source, findings } = await read(
    packageWith({ 'statement/problem.en.tex': raw`\input{problem.en}\input{f0}`, ...Object.fromEntries(levels) }),
  );
  expect(source!.length).toBeLessThan(20_000);
  expect(findings[0]).toContain('problem.en cannot be included');
});

test('figures are found as LaTeX finds them, and each thing that cannot be shown is reported once', async () => {
  const { findings } = await read(
    packageWith({
      'statement/problem.en.tex': raw`\graphicspath{{img/}}\includegraphics{a}\includegraphics{B.SVG}\includegraphics{c.eps}
        \includegraphics{d}\includegraphics{e}\includegraphics{e}\includegraphics{f}
        \begin{tikzpicture}\end{tikzpicture}\odd $\odd$`,
      'statement/problem.sv.md': '![](img/a.svg) <img src="gone.png"> ![](https://example.com/a.png)',
      'statement/img/a.svg': SVG,
      'statement/b.svg': SVG,
      'statement/c.pdf': '%PDF-1.4',
      'statement/d.eps': '%!PS',
      'statement/f.png': 'version https://git-lfs.github.com/spec/v1',
    }),
  );
  expect(findings).toEqual([
    'statement/problem.sv.md: the figure gone.png is missing',
    'statement/problem.sv.md: the figure https://example.com/a.png is on another site, so the page only links to it',
    'statement/problem.en.tex: the figure d is not a PNG, JPEG, SVG, GIF, WebP or PDF file',
    'statement/problem.en.tex: the figure e is missing',
    'statement/problem.en.tex: the figure f is not a PNG, JPEG, SVG, GIF, WebP or PDF file',
    'statement/problem.en.tex: a drawing (tikzpicture) cannot be shown; include it as a PDF or PNG figure',
    raw`statement/problem.en.tex: the command \odd is unknown`,
    raw`statement/problem.en.tex: the formula \odd cannot be shown: Undefined control sequence: \odd`,
  ]);
});

test("Hydro's file:// finds the additional files, and no test", async () => {
  const { findings } = await read(
    folderWith({
      'problem.yaml': 'title: A\n',
      'testdata/config.yaml': 'time: 1s\n',
      'testdata/1.in': '1\n',
      'testdata/1.out': '1\n',
      'testdata/b.svg': SVG,
      'additional_file/a.svg': SVG,
      'problem_zh.md': '![](file://a.svg) ![](file://../testdata/b.svg)',
    }),
  );
  expect(findings).toEqual(['problem_zh.md: the figure file://../testdata/b.svg is missing']);
});

test('problem.txt is a statement, unless it is a test', async () => {
  const tests = { '1.in': '1\n', '1.out': '1\n' };
  expect((await read(folderWith({ ...tests, 'problem.txt': 'Echo. % all' }))).source).toBe('Echo. % all');
  expect(
    (await read(folderWith({ ...tests, 'problem.in.txt': '2\n', 'problem.out.txt': '2\n' }))).source,
  ).toBeUndefined();
});

test('show lays out the same tree for a terminal', async () => {
  const cwd = packageWith({
    'statement/problem.en.tex': raw`\def\n{\constant{max_n}} Let $1 \le a_i \le \n^2$, $\frac{a+1}{2}$. % SECRET
      \section*{Input}\begin{enumerate}[(a)]\item One${'\u001b'}\end{enumerate}
      \begin{tabular}{ll}Group & Points\\1 & $20$\end{tabular}\includegraphics{a}\tikz{}`,
    'statement/a.svg': SVG,
    'attachments/tool.py': '',
  });
  expect((await grundy(['show', '.'], { cwd })).stdout.split('\n').slice(2).filter(Boolean)).toEqual([
    'Let 1 ≤ aᵢ ≤ 100², (a + 1)/2.',
    'Input',
    '(a) One\\u001b',
    '  Group  Points',
    '  1      20',
    raw`[figure: statement/a.svg][cannot show drawing \tikz]`,
    'Attachments',
    '  attachments/tool.py',
  ]);
});
