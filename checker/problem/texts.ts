import { readText } from '../base/content.js';
import { withConstants } from '../program/constants.js';
import { listEntries, findSubfolder } from '../base/listing.js';
import type { Problem, Sample, TextFile } from './problem.js';

const PLACES = {
  statement: { folders: ['statement', 'problem_statement'], name: /^problem(?:\.([a-z-]+))?\.(\w+)$/i },
  solution: { folders: ['solution', 'problem_statement'], name: /^solution(?:\.([a-z-]+))?\.(\w+)$/i },
};

/** By extension, and the best first. */
export const TEXT_KINDS = new Map<string, TextFile['kind']>([
  ['md', 'markdown'],
  ['tex', 'latex'],
  ['html', 'html'],
  ['pdf', 'pdf'],
]);

/** Every file of a problem's statement or editorial, the best kinds first. A package's are a stranger's text. */
export function listTexts({ folder, texts }: Pick<Problem, 'folder' | 'texts'>, part: keyof typeof PLACES): TextFile[] {
  const { folders, name: pattern } = PLACES[part];
  // DOMjudge keeps problem.pdf at the top.
  const found =
    texts?.[part] ??
    [...folders.map((name) => findSubfolder(folder, name)), folder].flatMap(listEntries).flatMap(({ name, path }) => {
      const [, language = 'en', extension = ''] = pattern.exec(name.toLowerCase()) ?? [];
      const kind = TEXT_KINDS.get(extension);
      return kind ? [{ language, kind, path }] : [];
    });
  return [...TEXT_KINDS.values()].flatMap((best) => found.filter(({ kind }) => kind === best));
}

/** The Markdown files of a problem's statement or editorial, by language code. */
export function listMarkdownFiles(problem: Problem, part: keyof typeof PLACES): Map<string, string> {
  const files = listTexts(problem, part).filter(({ kind }) => kind === 'markdown');
  return new Map(files.map(({ language, path }) => [language, path]));
}

/** With a package's constants filled in, and without its marks for where samples go. */
export function readMarkdown(path: string, constants: Problem['constants'] = {}): string {
  return withConstants(readText(path), { nextsample: '', remainingsamples: '', ...constants });
}

/** What a contestant may see of the samples. */
export function listSamples({ samples, stored }: Problem): readonly Sample[] {
  return samples ?? stored.filter(({ isSample }) => isSample);
}
