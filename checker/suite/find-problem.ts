/** Finds the problem that a test names. */
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { listEntries } from '../base/listing.js';
import { displayPath, tryStat } from '../base/paths.js';
import { suggest } from '../base/suggest.js';
import { holdsProblem } from '../readers/common/detect.js';
import { bundledFolder, listCatalogue } from '../readers/load.js';
import { UnsupportedError } from './unsupported.js';

const LIBRARY_CHECKER_URL = /^(?:https?:\/\/)?(?:judge|old)\.yosupo\.jp\/problem\/([\w-]+)(?:[/?#]|$)/i;
const URL_HOST = /^https?:\/\/([^/?#]*)/i;
const CHECKOUT_NAME = 'library-checker-problems';
/** The repository may lie in the given folder, and has its problems in CATEGORY/NAME. */
const MAX_DEPTH = 3;

/** The checkout that competitive-verifier or verification-helper has made. */
function findCheckout(library: string): string | undefined {
  const caches = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return [join(library, '.competitive-verifier', 'cache'), join(caches, 'online-judge-tools')]
    .map((folder) => join(folder, CHECKOUT_NAME))
    .find((path) => tryStat(path)?.isDirectory());
}

function indexProblems(folder: string, index = new Map<string, string[]>(), depth = 1): Map<string, string[]> {
  for (const { name, path } of listEntries(folder).filter(({ isFolder }) => isFolder)) {
    if (tryStat(join(path, 'info.toml'))) index.set(name, [...(index.get(name) ?? []), path]);
    else if (depth < MAX_DEPTH) indexProblems(path, index, depth + 1);
  }
  return index;
}

export class ProblemFinder {
  readonly #catalogue = listCatalogue();
  readonly #problems: string | undefined;
  #index: ReadonlyMap<string, readonly string[]> | undefined;

  /** Both paths are absolute. `problems` is the user's folder of problems. */
  constructor(
    private readonly library: string,
    problems: string | undefined,
  ) {
    this.#problems = problems ?? findCheckout(library);
  }

  /** The absolute path of the problem that `source` calls `name`. Throws a `UsageError` if there is none. */
  find(name: string, source: string): string {
    if (name === '') throw new UsageError('it names no problem');
    const id = LIBRARY_CHECKER_URL.exec(name)?.[1];
    if (id !== undefined) return this.#findLibraryCheckerProblem(id);
    const host = URL_HOST.exec(name)?.[1];
    if (host !== undefined) throw new UnsupportedError(`${name}: Grundy does not download tests from ${host}`);
    const isBundled = this.#catalogue.includes(name.toLowerCase());
    // A folder called nim hides the bundled nim only if it holds a problem.
    const path = this.#listPaths(name, source).find((one) =>
      isBundled ? tryStat(one)?.isDirectory() && holdsProblem(one) : tryStat(one),
    );
    if (path !== undefined) return path;
    if (isBundled) return bundledFolder(name.toLowerCase());
    if (this.#lookUp(name).length > 0) return this.#findLibraryCheckerProblem(name);
    if (name.includes('/'))
      throw new UsageError(`${name}: no such folder beside the source or in ${displayPath(this.library)}`);
    throw new UsageError(`no problem or folder is called "${name}". ${suggest(name, this.#catalogue)}`);
  }

  /** competitive-verifier starts a path from the library's top with two slashes. */
  #listPaths(name: string, source: string): string[] {
    if (name.startsWith('//')) return [join(this.library, name)];
    const folders = [dirname(source), this.library, ...(this.#problems === undefined ? [] : [this.#problems])];
    return folders.map((folder) => resolve(folder, name));
  }

  #lookUp(id: string): readonly string[] {
    return this.#problems === undefined ? [] : ((this.#index ??= indexProblems(this.#problems)).get(id) ?? []);
  }

  #findLibraryCheckerProblem(id: string): string {
    if (this.#problems === undefined) {
      throw new UsageError(
        `${id} is a Library Checker problem. Clone https://github.com/yosupo06/${CHECKOUT_NAME} and give it as --problems DIR.`,
      );
    }
    // The folder may also hold the problem under that name in another format.
    const [path = join(this.#problems, id), other] = this.#lookUp(id);
    if (other !== undefined)
      throw new UsageError(`both ${displayPath(path)} and ${displayPath(other)} are called ${id}`);
    if (!tryStat(path)?.isDirectory())
      throw new UsageError(`${displayPath(this.#problems)} has no problem called ${id}`);
    return path;
  }
}
