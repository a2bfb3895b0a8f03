/** Finds the files that a text refers to, among those that its readers may have. */
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { findSubfolder, listEntries } from '../base/listing.js';
import { extensionOf, isWithin, tryRealPath, tryStat } from '../base/paths.js';
import type { Problem, TextFile } from '../problem/problem.js';
import { listSamples, listTestFiles, listTexts } from '../problem/texts.js';
import { FIGURE_TYPES, isRemote, type Reference } from './tree/references.js';

/** Where Hydro keeps what a statement refers to by `file://`. */
const HYDRO_FOLDER = 'additional_file';

/** Found only to say that they cannot be shown. */
const OTHER_FIGURE_EXTENSIONS = ['eps', 'ps', 'mps', 'bmp', 'tif', 'tiff'];

const EDITORIAL = /^(?:solution|tutorial|editorial)(?:\.[\w-]+)?\.(?:tex|md|html|pdf|txt)$|^problem-properties\.json$/i;
const JURY_FOLDER = /^(?:data|tests?|testdata|secret|solutions?|submissions|generators?|\w*validators?|std)$/i;

/** Statements are often written where letter case does not count in a path. */
function findIgnoringCase(folder: string, [name, ...rest]: readonly string[]): string | undefined {
  if (name === undefined) return folder;
  if (!tryStat(folder)?.isDirectory()) return undefined;
  const exact = join(folder, name);
  const next = tryStat(exact)
    ? exact
    : listEntries(folder).find((entry) => entry.name.toLowerCase() === name.toLowerCase())?.path;
  return next && findIgnoringCase(next, rest);
}

function toRealPaths(paths: readonly (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path && tryRealPath(path)) ?? []);
}

export class TextFolder {
  readonly #root: string;
  readonly #folder: string;
  /** The folders whose files are for contestants anyway. */
  readonly #downloads: readonly string[];
  /** The text's own folder and the statements', unless that is the whole problem's. */
  readonly #folders: readonly string[];
  readonly #samples: readonly string[];
  readonly #secrets: ReadonlySet<string>;

  constructor(problem: Problem, { path }: TextFile) {
    const editorials = listTexts(problem, 'solution').map((file) => file.path);
    const texts = [path, ...listTexts(problem, 'statement').map((file) => file.path)];
    this.#root = tryRealPath(problem.folder) ?? problem.folder;
    this.#folder = tryRealPath(dirname(path)) ?? dirname(path);
    this.#downloads = toRealPaths(['attachments', HYDRO_FOLDER].map((name) => findSubfolder(this.#root, name)));
    this.#folders = toRealPaths(texts.map((text) => dirname(text))).filter((folder) => folder !== this.#root);
    this.#samples = toRealPaths(listSamples(problem).flatMap(({ input, answer }) => [input, answer]));
    this.#secrets = new Set(toRealPaths([...editorials, ...listTestFiles(problem)]));
  }

  /** The real path of the first of these names that is a file which the text may use. */
  find(names: readonly string[]): string | undefined {
    for (const name of names.filter((one) => !one.includes('\0'))) {
      const plain = name.replaceAll('\\', '/').replace(/^file:\/\/([^?]*).*/, `${HYDRO_FOLDER}/$1`);
      for (const wanted of [this.#folder, this.#root].map((base) => resolve(base, plain))) {
        const base = [this.#root, this.#folder].find((folder) => isWithin(folder, wanted));
        const [path] = toRealPaths([base && findIgnoringCase(base, relative(base, wanted).split(sep))]);
        if (path && tryStat(path)?.isFile() && this.#isAllowed(path)) return path;
      }
    }
    return undefined;
  }

  /** A link may not lead to a source, which would have its comments. */
  locate({ element, isFigure, name }: Reference): string | undefined {
    if (name === '' || isRemote(name)) return undefined;
    if (!isFigure) {
      const path = this.find([name]);
      return path && (FIGURE_TYPES.has(extensionOf(path)) || this.isDownload(path)) ? path : undefined;
    }
    const stems = new Set([name, name.replace(/\.(?:eps|ps)$|[?#].*/i, '')]);
    const names = [...stems].flatMap((stem) => [...FIGURE_TYPES.keys()].map((extension) => `${stem}.${extension}`));
    const exact = [...stems].filter((stem) => FIGURE_TYPES.has(extensionOf(stem.replace(/\?.*/, ''))));
    const others = [name, ...OTHER_FIGURE_EXTENSIONS.map((extension) => `${name}.${extension}`)];
    const folders = element.data?.folders ?? [];
    return this.find(
      [...exact, ...names, ...others].flatMap((one) => [one, ...folders.map((folder) => join(folder, one))]),
    );
  }

  isDownload(path: string): boolean {
    return this.#downloads.some((folder) => isWithin(folder, path));
  }

  /** The path from the text's folder, with `__` for `..`, which a URL cannot hold. */
  toUrlPath(path: string): string {
    const parts = relative(this.#folder, path).split(sep);
    return parts.map((part) => (part === '..' ? '__' : part)).join('/');
  }

  #isAllowed(path: string): boolean {
    if (this.#samples.includes(path)) return true;
    if (this.#secrets.has(path) || EDITORIAL.test(basename(path))) return false;
    if (this.isDownload(path) || this.#folders.some((folder) => isWithin(folder, path))) return true;
    // Elsewhere lie the jury's files too, so only pictures count, and LaTeX for a text that has no folder of its own.
    const parts = relative(this.#root, path).split(sep);
    const extension = extensionOf(path);
    return (
      isWithin(this.#root, path) &&
      !parts.some((part) => JURY_FOLDER.test(part)) &&
      (FIGURE_TYPES.has(extension) || (extension === 'tex' && this.#folder === this.#root))
    );
  }
}
