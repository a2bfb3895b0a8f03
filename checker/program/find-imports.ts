/** Follows a program's imports through the user's files, as its compiler would. */
import { basename, dirname, isAbsolute, join, parse, resolve } from 'node:path';
import { readHead, readUserFile } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { MAX, MIB } from '../base/limits.js';
import { displayPath, extensionOf, isWithin, tryRealPath, tryStat, withFileErrors } from '../base/paths.js';
import { HEADER_EXTENSIONS, IMPORTS, listIncludes } from './imports.js';
import type { Language } from './language.js';
import type { SourceFile } from './source-file.js';

export interface ImportRules {
  /** Whether a file, by its real path, may be copied beside a program that imports it. */
  readonly mayImport: (path: string) => boolean;
  /** Outside this folder and the include folders, only headers are imported. The default is the program's own folder. */
  readonly importRoot?: string;
  readonly headers?: ProblemHeaders | undefined;
}

/** What a problem's own programs may include, besides the files in its folder. */
export interface ProblemHeaders {
  /** The real paths of more include folders. */
  readonly folders: readonly string[];
  /** The text of each header that is not read from disk, by its real path. */
  readonly generated: Readonly<Record<string, string>>;
}

export interface FoundFile {
  readonly bytes: Buffer;
  /** The program's own folder, or the include folder that the chain of imports to this file last went through. */
  readonly base: string;
}

/** Where the AtCoder Library may be in a program's folder: as `atcoder`, or in a clone of its repository. */
const ATCODER_FOLDERS = ['.', 'ac-library'];
const DIRECTIVE = /^(?:\ufeff)?[ \t]*#[ \t]*(?:include|pragma|define|if)/m;

/** In GBK a character may end in the byte of a backslash, which would join the next line to a comment. */
function stripGbkLineContinuations(bytes: Buffer): Buffer {
  const lines = bytes.toString('latin1').split('\n');
  const ended = lines.map((line) => (line.includes('//') ? line.replace(/([\x81-\xfe])\\(?=\r?$)/, '$1') : line));
  return Buffer.from(ended.join('\n'), 'latin1');
}

export function readSource(path: string, { keep_bytes }: Language): Buffer {
  const bytes = readUserFile(path);
  const text = new TextDecoder().decode(bytes);
  return keep_bytes !== undefined && new RegExp(keep_bytes).test(text)
    ? stripGbkLineContinuations(bytes)
    : Buffer.from(text);
}

/** Tells a header with no extension, such as `atcoder/all`, from a test called `01` or a program called `queue`. */
function looksLikeHeader(path: string, length: number): boolean {
  const head = withFileErrors(path, () => readHead({ path, length }, MAX.sourceBytes));
  return !head.includes(0) && DIRECTIVE.test(head.toString());
}

/** The files of one program, by their absolute paths. */
export class ImportSearch {
  readonly files = new Map<string, FoundFile>();
  /** The folders that a header or a module was found through, in the order of searching. */
  readonly usedFolders: readonly string[];
  readonly #used = new Set<string>();
  readonly #includeFolders: readonly string[];
  readonly #atcoderFolders: readonly string[];
  /** The real paths of the folders in which more than headers may be imported. */
  readonly #sourceFolders: readonly string[];
  #importedBytes = 0;

  /** `own` are the files that the user gave, and `home` is the folder that holds them. */
  constructor(
    private readonly program: SourceFile,
    private readonly home: string,
    own: Iterable<readonly [string, Buffer]>,
    private readonly rules: ImportRules,
  ) {
    const { language, includeFolders } = program;
    const isSearched = language.imports !== undefined && IMPORTS[language.imports].searchesIncludeFolders;
    this.#includeFolders = isSearched ? [...(includeFolders ?? []), ...(rules.headers?.folders ?? [])] : [];
    this.#atcoderFolders = includeFolders ? ATCODER_FOLDERS.map((name) => join(home, name)) : [];
    this.#sourceFolders = [rules.importRoot ?? home, ...(includeFolders ?? [])].map(
      (path) => tryRealPath(path) ?? path,
    );
    for (const [path, bytes] of own) this.files.set(path, { bytes, base: home });
    // A Map's iterator also visits what is added meanwhile.
    for (const [importer, file] of this.files) {
      if (language.imports === 'c') this.#followIncludes(importer, file);
      else this.#followImports(importer, file);
    }
    const searched = new Set([...this.#includeFolders, ...this.#atcoderFolders]);
    this.usedFolders = [...searched].filter((folder) => this.#used.has(folder));
  }

  #followIncludes(importer: string, { bytes, base }: FoundFile): void {
    for (const { name, isQuoted } of listIncludes(bytes.toString())) {
      if (isQuoted && this.#add(dirname(importer), name, base)) continue;
      const folders = [...this.#includeFolders, ...(name.startsWith('atcoder/') ? this.#atcoderFolders : [])];
      if (!this.#search(folders, name) && isQuoted) this.#add(this.home, name, this.home);
    }
  }

  #followImports(importer: string, { bytes, base }: FoundFile): void {
    const { imports } = this.program.language;
    for (const name of new Set(imports && IMPORTS[imports].candidates(bytes.toString(), parse(importer).name))) {
      this.#add(dirname(importer), name, base);
      if (!this.#add(this.home, name, this.home)) this.#search(this.#includeFolders, name);
    }
  }

  #search(folders: readonly string[], name: string): boolean {
    const found = folders.find((folder) => this.#add(folder, name, folder));
    if (found !== undefined) this.#used.add(found);
    return found !== undefined;
  }

  #isImportable(real: string, size: number): boolean {
    const { language, isTrusted } = this.program;
    const extension = extensionOf(real);
    const isC = language.imports === 'c';
    if (isC && HEADER_EXTENSIONS.includes(extension)) return this.rules.mayImport(real);
    const isNear = this.#sourceFolders.some((folder) => isWithin(folder, real));
    const isSource = language.imports !== undefined && IMPORTS[language.imports].extensions.includes(extension);
    if (isNear && (isSource || (isC && isTrusted))) return this.rules.mayImport(real);
    return isC && extension === '' && this.rules.mayImport(real) && looksLikeHeader(real, size);
  }

  /** Whether the name leads from the folder to a file that the program may have. */
  #add(folder: string, name: string, base: string): boolean {
    if (isAbsolute(name) || name.includes('\0')) return false;
    const path = resolve(folder, name);
    const generated = this.rules.headers?.generated[join(tryRealPath(dirname(path)) ?? '/', basename(path))];
    if (generated !== undefined) this.files.set(path, { bytes: Buffer.from(generated), base });
    if (this.files.has(path)) return true;
    const status = tryStat(path);
    const real = status?.isFile() ? tryRealPath(path) : undefined;
    if (!status || !real || !this.#isImportable(real, status.size)) return false;
    this.#importedBytes += status.size;
    if (this.files.size > MAX.siblingFiles || this.#importedBytes > MAX.siblingBytes) {
      const limit = `${MAX.siblingFiles} files or ${MAX.siblingBytes / MIB} MiB`;
      throw new UsageError(`${displayPath(resolve(this.program.path))}: imports more than the limit of ${limit}`);
    }
    this.files.set(path, { bytes: readSource(path, this.program.language), base });
    return true;
  }
}
