import { existsSync } from 'node:fs';
import pLimit, { type LimitFunction } from 'p-limit';
import { JudgeError, errorMessage } from '../../base/errors.js';
import { naturalKey, sortedBy } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import { loadProblem } from '../../readers/load.js';
import type { Problem } from '../../problem/problem.js';
import { listSamples } from '../../problem/texts.js';
import { discard } from '../../base/scratch.js';
import type { ProblemLocation } from '../judging/request.js';
import { loadCopy, requireSecretTests } from '../judging/problem-files.js';
import type { SandboxSettings } from '../judging/execute.js';
import { log } from '../base/log.js';
import { HttpError } from '../base/http-error.js';
import type { Packages } from '../store/packages.js';
import type { ProblemRecord, ProblemRecords, ProblemSource } from '../store/problems.js';
import { findOriginals, type Original, writeZip, computeStamp } from './originals.js';
import { validateCopy } from './load-copy.js';
import { listTextFiles } from './texts.js';

export interface ServedProblem extends ProblemRecord {
  readonly problem: Problem;
}

/** A new copy of a problem. The library takes ownership of its file. */
interface NewCopy extends Pick<ProblemRecord, 'id' | 'source' | 'isFolder' | 'stamp'> {
  readonly file: string;
  /** Its name in messages. */
  readonly name: string;
}

/** Lowest first. A problem is never replaced by one from a source of lower precedence. */
const PRECEDENCE: readonly ProblemSource[] = ['catalogue', 'folder', 'upload'];

function mayUpdate({ source }: Original, record: ProblemRecord | undefined): boolean {
  return !record || PRECEDENCE.indexOf(source) >= PRECEDENCE.indexOf(record.source);
}

/** Whether a new copy is a different problem that reuses the id, such as the next round's "a". */
function isDifferentProblem(earlier: ProblemRecord, source: ProblemSource, titles: readonly string[]): boolean {
  if (earlier.source === 'catalogue') return source !== 'catalogue';
  if (!earlier.titles || earlier.titles.length + titles.length === 0) return false;
  return !earlier.titles.some((title) => titles.includes(title));
}

/**
 * The problems that a server offers. It keeps its own copy of each, so a problem survives the removal of its original.
 * The catalogue, --problems and uploads only update those copies.
 */
export class ProblemLibrary {
  readonly #records: Map<string, ProblemRecord>;
  readonly #problems = new Map<string, Problem>();
  /** The files that each problem's page needs. */
  readonly #pageFiles = new Map<string, readonly string[]>();
  /** Serialises the updates of each problem. */
  readonly #locks = new Map<string, LimitFunction>();
  #originals = new Map<string, Original>();

  constructor(
    private readonly store: ProblemRecords,
    private readonly packages: Packages,
    private readonly sandbox: SandboxSettings,
  ) {
    this.#records = new Map(store.all().map((record) => [record.id, record]));
  }

  /** Throws if a problem in `folder` is broken. A stored copy that no longer loads is logged and skipped. */
  async load(folder: string | undefined): Promise<void> {
    this.#originals = findOriginals(folder);
    this.store.recordOpenProblems([...this.#originals.keys()]);
    for (const original of this.#originals.values()) {
      if (mayUpdate(original, this.#records.get(original.id))) await this.#copyOriginal(original);
      else if (original.source === 'folder')
        log(`${displayPath(original.path)} is not served, since an upload has the id ${original.id}`);
    }
    for (const record of this.#records.values()) {
      if (this.#problems.has(record.id)) continue;
      await this.#loadStoredCopy(record).catch((error: unknown) =>
        log(`the problem ${record.id} is left out: ${errorMessage(error)}`),
      );
    }
    this.packages.prune();
  }

  all(): ServedProblem[] {
    return sortedBy([...this.#problems.keys()], naturalKey).flatMap((id) => this.byId(id) ?? []);
  }

  byId(id: string): ServedProblem | undefined {
    const record = this.#records.get(id);
    const problem = this.#problems.get(id);
    return record && problem && { ...record, problem };
  }

  /** Like `byId`, but throws a `JudgeError`. For work that has already been accepted. */
  require(id: string): ServedProblem {
    const served = this.byId(id);
    if (!served)
      throw new JudgeError(`the server does not have the problem ${id}. Give it with --problems, or upload it.`);
    return served;
  }

  getLocation(id: string): ProblemLocation {
    return this.#getLocation(this.require(id));
  }

  /** Copies a problem again if its original has changed. Throws if the problem is broken or does not exist. */
  update(id: string): Promise<void> {
    return this.#withLock(id, async () => {
      const served = this.require(id);
      const original = this.#originals.get(id);
      if (original && mayUpdate(original, served) && existsSync(original.path)) await this.#copyOriginal(original);
      requireSecretTests(this.require(id).problem);
    });
  }

  /** Unpacks the problem again if its files have been evicted from the cache. */
  async ensureUnpacked({ id, problem }: ServedProblem): Promise<ServedProblem> {
    if (this.#pageFiles.get(id)?.every((path) => existsSync(path))) return this.require(id);
    await this.#withLock(id, async () => {
      if (this.#problems.get(id) === problem) await this.#loadStoredCopy(this.require(id));
    });
    return this.require(id);
  }

  /** Returns whether it replaced a problem. */
  upload(id: string, file: string, mayReplace: boolean): Promise<boolean> {
    return this.#withLock(id, async () => {
      const earlier = this.#records.get(id);
      const original = this.#originals.get(id);
      if (original && mayUpdate(original, earlier))
        throw new HttpError(409, `"${id}" is the id of a problem on the server's disk`);
      if (this.#problems.has(id) && !mayReplace) throw new HttpError(409, `there is a problem ${id} already`);
      await this.#storeCopy({ id, source: 'upload', isFolder: false, stamp: null, file, name: `${id}.zip` });
      return earlier !== undefined;
    });
  }

  setPractice({ id }: ServedProblem, practice: boolean): ServedProblem {
    const record = this.#records.get(id);
    if (record) this.#save({ ...record, practice });
    return this.require(id);
  }

  #withLock<Value>(id: string, work: () => Promise<Value>): Promise<Value> {
    const limit = this.#locks.get(id) ?? pLimit(1);
    this.#locks.set(id, limit);
    return limit(work);
  }

  /** A catalogue problem is judged in place, because it changes only when Grundy is upgraded. */
  #getLocation({
    id,
    source,
    hash,
    isFolder,
    timeLimit,
  }: Pick<ProblemRecord, 'id' | 'source' | 'hash' | 'isFolder' | 'timeLimit'>): ProblemLocation {
    const original = this.#originals.get(id);
    if (source === 'catalogue' && original?.source === 'catalogue') return { path: original.path };
    const path = this.packages.getPath(hash, id);
    return { path, packedFolder: isFolder ? id : undefined, timeLimit: timeLimit ?? undefined };
  }

  async #loadStoredCopy(record: ProblemRecord): Promise<void> {
    await this.packages.restoreFile(record.hash, record.id);
    this.#serve(record.id, await loadCopy(this.#getLocation(record)));
  }

  async #copyOriginal(original: Original): Promise<void> {
    const { id, source, isFolder, path } = original;
    const earlier = this.#records.get(id);
    const stamp = await computeStamp(original);
    if (earlier?.stamp === stamp && earlier.source === source) return;
    // Zipping follows symbolic links, so load the original first to reject unsafe ones.
    if (isFolder && source === 'folder') await loadProblem(path);
    const file = await this.packages.createTemporaryPath();
    try {
      await writeZip(original, file);
      await this.#storeCopy({ id, source, isFolder, stamp, file, name: displayPath(path) });
    } finally {
      discard(file);
    }
  }

  async #storeCopy({ file, name, ...copy }: NewCopy): Promise<void> {
    const { id, source } = copy;
    const hash = await this.packages.moveIn(file, id);
    const stored = this.#records.get(id);
    const isSame = hash === stored?.hash;
    // Reuse a derived time limit while the files are unchanged.
    const location = this.#getLocation({ ...copy, hash, timeLimit: isSame ? stored.timeLimit : null });
    const { problem, timeLimit } = await validateCopy(location, source, name, this.sandbox).catch((error: unknown) => {
      if (!isSame) this.packages.removeFile(hash, id);
      throw error;
    });
    await this.packages.saveToDatabase(hash, id);

    const titles = Object.values(problem.names);
    const isDifferent = stored !== undefined && isDifferentProblem(stored, source, titles);
    const isNewUpload = source === 'upload' && !stored;
    const practice = !isDifferent && !isNewUpload && (this.store.isOpenForPractice(id) ?? source === 'catalogue');
    const servedSince = isDifferent ? Date.now() : (stored?.servedSince ?? 0);
    this.#save({ ...copy, hash, timeLimit, titles, practice, servedSince });
    this.#serve(id, problem);
    if (isDifferent) log(`${name} replaces a different problem with the id ${id}, so it is hidden until it is opened`);
    else if (stored && !isSame && source === 'folder')
      log(`${name} has changed. Verdicts stand until they are rejudged.`);
  }

  #serve(id: string, problem: Problem): void {
    const samples = listSamples(problem).flatMap(({ input, answer }) => [input, answer ?? input]);
    this.#pageFiles.set(id, [problem.folder, ...listTextFiles(problem).map(({ path }) => path), ...samples]);
    this.#problems.set(id, problem);
  }

  #save(record: ProblemRecord): void {
    this.store.save(record);
    this.#records.set(record.id, record);
  }
}
