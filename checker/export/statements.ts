import { readFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { extensionOf, withFileErrors } from '../base/paths.js';
import { listEntries } from '../base/listing.js';
import { type Problem, type TextFile, getTitle } from '../problem/problem.js';
import { readMarkdown, listTexts } from '../problem/texts.js';
import { listTree } from '../readers/common/folder-tree.js';
import { importParser } from '../statement/load.js';
import type { Draft } from './draft.js';

/** The kinds of file that a statement may refer to. */
const ASSET_EXTENSIONS = ['png', 'jpg', 'jpeg', 'svg', 'pdf', 'tex'];

/** The format wants a region in capitals, as in pt-BR. */
function languageCodeOf(language: string): string {
  return language.replace(/-[a-z]{2}$/, (region) => region.toUpperCase());
}

/** The best file for each language. Polygon's LaTeX needs its own class, and the format has no HTML. */
function usableTexts(problem: Problem, part: 'statement' | 'solution'): TextFile[] {
  const files = listTexts(problem, part).filter(
    ({ kind }) => kind !== 'html' && !(kind === 'latex' && problem.statements.files),
  );
  return files.filter((file) => files.find(({ language }) => language === file.language) === file);
}

function readBytes(path: string): Buffer {
  return withFileErrors(path, () => readFileSync(path));
}

function readNormalizedMarkdown(path: string, { build }: Problem): string {
  return readMarkdown(path, build.constants)
    .replaceAll(/\r\n?/g, '\n')
    .replace(/(?<=[^\n])$/, '\n');
}

/** The format has no plain text. */
function toCodeBlock(text: string): string {
  return text.replaceAll(/^(?=.)/gm, '    ');
}

function addAssets(draft: Draft, problem: Problem, folder: string, texts: readonly TextFile[]): void {
  const sourceFolders = new Set(texts.filter(({ kind }) => kind !== 'pdf').map(({ path }) => dirname(path)));
  // Includes and figures may lie in subfolders, but those of the problem's own folder hold other things.
  const entries = [...sourceFolders].flatMap((source) =>
    source === problem.folder
      ? listEntries(source)
      : listTree(source).flatMap(({ prefix, entries }) =>
          entries.map((entry) => ({ ...entry, name: prefix + entry.name })),
        ),
  );
  for (const { name, path, isFolder } of entries) {
    if (
      !isFolder &&
      ASSET_EXTENSIONS.includes(extensionOf(name)) &&
      !/^(?:problem|solution)\b.*\.(?:pdf|tex)$/i.test(name)
    )
      draft.add(`${folder}/${name}`, readBytes(path));
  }
}

async function addMarkdown(draft: Draft, stem: string, markdown: string, title: string): Promise<void> {
  if (!draft.wantsLatex) {
    draft.add(`${stem}.md`, markdown);
    return;
  }
  const { writeLatex } = await importParser();
  draft.add(`${stem}.tex`, await writeLatex(markdown, title));
}

/** Adds the statements and editorials, and returns the statements' languages. */
export async function addStatements(draft: Draft, problem: Problem): Promise<string[]> {
  const folder = draft.format === 'legacy' ? 'problem_statement' : 'statement';
  const statements = usableTexts(problem, 'statement');
  const editorials = usableTexts(problem, 'solution');
  for (const { language, kind, path } of statements) {
    const stem = `${folder}/problem.${languageCodeOf(language)}`;
    const title = getTitle(problem, languageCodeOf(language));
    if (kind === 'markdown') await addMarkdown(draft, stem, readNormalizedMarkdown(path, problem), title);
    else if (kind === 'text') await addMarkdown(draft, stem, toCodeBlock(readNormalizedMarkdown(path, problem)), title);
    else draft.add(stem + extname(path).toLowerCase(), readBytes(path));
  }
  for (const { language, kind, path } of editorials) {
    const name = `solution/solution.${languageCodeOf(language)}.${extensionOf(path)}`;
    draft.add(name, kind === 'markdown' ? readNormalizedMarkdown(path, problem) : readBytes(path));
  }
  addAssets(draft, problem, folder, statements);
  addAssets(draft, problem, 'solution', editorials);
  if (statements.length > 0) return statements.map(({ language }) => languageCodeOf(language));
  await addMarkdown(draft, `${folder}/problem.en`, '', getTitle(problem));
  draft.notes.push(`Its statement is empty: write it in ${folder}/.`);
  return ['en'];
}
