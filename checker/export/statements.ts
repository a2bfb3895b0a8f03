import { readFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { installPath } from '../base/install.js';
import { extensionOf, withFileErrors } from '../base/paths.js';
import { listEntries } from '../base/listing.js';
import { type Problem, type TextFile, titleOf } from '../problem/problem.js';
import { readMarkdown, listTexts } from '../problem/texts.js';
import type { Draft } from './draft.js';

/** What a statement may refer to. */
const AUXILIARY = ['png', 'jpg', 'jpeg', 'svg', 'pdf', 'tex'];

/** The format wants a region in capitals, as in pt-BR. */
function codeOf(language: string): string {
  return language.replace(/-[a-z]{2}$/, (region) => region.toUpperCase());
}

/** The best file for each language. Polygon's LaTeX needs its own class, and the format has no HTML. */
function usableTexts(problem: Problem, part: 'statement' | 'solution'): TextFile[] {
  const files = listTexts(problem, part).filter(({ kind }) => kind !== 'html' && !(kind === 'latex' && problem.texts));
  return files.filter((file) => files.find(({ language }) => language === file.language) === file);
}

function bytesOf(path: string): Buffer {
  return withFileErrors(path, () => readFileSync(path));
}

function markdownIn(path: string, { constants }: Problem): string {
  return readMarkdown(path, constants)
    .replaceAll(/\r\n?/g, '\n')
    .replace(/(?<=[^\n])$/, '\n');
}

function addAuxiliary(draft: Draft, folder: string, texts: readonly TextFile[]): void {
  const homes = new Set(texts.filter(({ kind }) => kind !== 'pdf').map(({ path }) => dirname(path)));
  for (const { name, path, isFolder } of [...homes].flatMap(listEntries)) {
    if (!isFolder && AUXILIARY.includes(extensionOf(name)) && !/^(?:problem|solution)\b.*\.(?:pdf|tex)$/i.test(name))
      draft.add(`${folder}/${name}`, bytesOf(path));
  }
}

async function addMarkdown(draft: Draft, stem: string, markdown: string, title: string): Promise<void> {
  if (!draft.wantsLatex) {
    draft.add(`${stem}.md`, markdown);
    return;
  }
  // A bundle of its own, since the parser would slow the start of every command.
  const { latexOf } = (await import(installPath('dist', 'latex.cjs'))) as typeof import('./latex.js');
  draft.add(`${stem}.tex`, latexOf(markdown, title));
}

/** Adds the statements and editorials, and returns the statements' languages. */
export async function addStatements(draft: Draft, problem: Problem): Promise<string[]> {
  const folder = draft.format === 'legacy' ? 'problem_statement' : 'statement';
  const [statements, editorials] = [usableTexts(problem, 'statement'), usableTexts(problem, 'solution')];
  for (const { language, kind, path } of statements) {
    const stem = `${folder}/problem.${codeOf(language)}`;
    if (kind === 'markdown')
      await addMarkdown(draft, stem, markdownIn(path, problem), titleOf(problem, codeOf(language)));
    else draft.add(stem + extname(path).toLowerCase(), bytesOf(path));
  }
  for (const { language, kind, path } of editorials) {
    const name = `solution/solution.${codeOf(language)}.${extensionOf(path)}`;
    draft.add(name, kind === 'markdown' ? markdownIn(path, problem) : bytesOf(path));
  }
  addAuxiliary(draft, folder, statements);
  addAuxiliary(draft, 'solution', editorials);
  if (statements.length > 0) return statements.map(({ language }) => codeOf(language));
  await addMarkdown(draft, `${folder}/problem.en`, '', titleOf(problem));
  draft.notes.push(`Its statement is empty: write it in ${folder}/.`);
  return ['en'];
}
