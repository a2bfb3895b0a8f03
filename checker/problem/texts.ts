import { readText } from '../base/content.js';
import { findSubfolder, listEntries } from '../base/listing.js';
import { withConstants } from '../program/constants.js';
import type { BuildSettings, Problem, TextFile } from './problem.js';
import type { Sample, StoredTest } from './tests.js';

const LOCATIONS = {
  statement: { folders: ['statement', 'problem_statement'], name: /^problem(?:\.([a-z-]+))?\.(\w+)$/i },
  solution: { folders: ['solution', 'problem_statement'], name: /^solution(?:\.([a-z-]+))?\.(\w+)$/i },
};

/** By extension, and the best first. */
export const TEXT_KINDS = new Map<string, TextFile['kind']>([
  ['md', 'markdown'],
  ['tex', 'latex'],
  ['html', 'html'],
  ['pdf', 'pdf'],
  ['txt', 'text'],
]);

/** The inputs and answers on disk. */
export function listTestFiles(
  { tests }: Pick<Problem, 'tests'>,
  isWanted: (test: StoredTest) => boolean = () => true,
): string[] {
  return tests.stored
    .filter(isWanted)
    .flatMap(({ input, answer }) => (answer === undefined ? [input] : [input, answer]));
}

/** Every file of a problem's statement or editorial, the best kinds first. Treat their text as untrusted. */
export function listTexts(
  { folder, statements, tests }: Pick<Problem, 'folder' | 'statements'> & Partial<Pick<Problem, 'tests'>>,
  part: keyof typeof LOCATIONS,
): TextFile[] {
  const { folders, name: pattern } = LOCATIONS[part];
  // DOMjudge keeps problem.pdf at the top.
  const found =
    statements.files?.[part] ??
    [...folders.map((name) => findSubfolder(folder, name)), folder].flatMap(listEntries).flatMap(({ name, path }) => {
      const [, language = 'en', extension = ''] = pattern.exec(name.toLowerCase()) ?? [];
      const kind = TEXT_KINDS.get(extension);
      // A text file of such a name may as well be a test, or a solution's output.
      if (kind === 'text' && (part === 'solution' || (tests && listTestFiles({ tests }).includes(path)))) return [];
      return kind ? [{ language, kind, path }] : [];
    });
  return [...TEXT_KINDS.values()].flatMap((best) => found.filter(({ kind }) => kind === best));
}

/** The best file in each language. */
export function listPreferredTexts(problem: Problem, part: keyof typeof LOCATIONS): TextFile[] {
  return listTexts(problem, part).filter(
    (file, _, all) => all.find(({ language }) => language === file.language) === file,
  );
}

/** Fills in a package's constants, which LaTeX writes as `\constant{name}`. */
export function fillConstants(text: string, constants: BuildSettings['constants'] = {}): string {
  const filled = text.replaceAll(/\\constant\s*\{([\w.]+)\}/g, (command, name: string) =>
    Object.hasOwn(constants, name) ? `{${constants[name] ?? ''}}` : command,
  );
  return withConstants(filled, constants);
}

/** With a package's constants filled in, and without its marks for where samples go. */
export function readMarkdown(path: string, constants?: BuildSettings['constants']): string {
  return fillConstants(readText(path), { nextsample: '', remainingsamples: '', ...constants });
}

/** What a contestant may see of the samples. */
export function listSamples({ statements, tests }: Problem): readonly Sample[] {
  return statements.samples ?? tests.stored.filter(({ isSample }) => isSample);
}
