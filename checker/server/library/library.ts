import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import pLimit, { type LimitFunction } from 'p-limit';
import { JudgeError, errorMessage } from '../../base/errors.js';
import { naturalKey, sortedBy } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import { msg } from '../../i18n/message.js';
import { loadProblem } from '../../readers/load.js';
import { applyEdits, type Edits, type Layers, loadEditLayer } from '../judging/edits.js';
import type { ProblemLocation } from '../judging/request.js';
import { loadLayers, requireSecretTests } from '../judging/problem-files.js';
import type { SandboxSettings } from '../judging/execute.js';
import { log } from '../base/log.js';
import { HttpError } from '../base/http-error.js';
import type { Packages } from '../store/packages.js';
import { NO_COPY, type ProblemRecord, type ProblemRecords } from '../store/problems.js';
import { findOriginals, mayUpdate, type Original, writeZip, computeStamp } from './originals.js';
import { locateCopy, type StoredCopy, validateCopy } from './load-copy.js';
import {
  awaitsTimeLimit,
  hasTests,
  isDifferentProblem,
  listPageFiles,
  type LoadedProblem,
  pickJudgingEdits,
  requireFittingUpload,
  type ServedProblem,
} from './served-problem.js';
import { type LayerChange, writeLayer } from './write-layer.js';

export type { ServedProblem };

/** A new copy of a problem. The library takes ownership of its file. */
interface NewCopy extends Pick<ProblemRecord, 'id' | 'source' | 'isFolder' | 'stamp'> {
  readonly file: string;
  /** Its name in messages. */
  readonly name: string;
  /** It is known to be the same problem, whatever its title. */
  readonly isSameProblem?: boolean;
}

/**
 * The problems that a server offers. It keeps its own copy of each, so a problem survives the removal of its original.
 * The catalogue, --problems and uploads only update those copies.
 */
export class ProblemLibrary extends EventEmitter<{ changed: [id: string] }> {
  readonly #records: Map<string, ProblemRecord>;
  readonly #problems = new Map<string, LoadedProblem>();
  /** The ids of the problems that can give no verdict now. */
  readonly unready = new Set<string>();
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
    super();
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
    const loaded = this.#problems.get(id);
    return record && loaded && { ...record, ...loaded };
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
    if (this.#isUnpacked(id)) return this.require(id);
    await this.#withLock(id, async () => {
      if (this.#problems.get(id)?.problem === problem) await this.#loadStoredCopy(this.require(id));
    });
    return this.require(id);
  }

  /** Returns whether it replaced a problem. */
  upload(id: string, file: string, mayReplace: boolean): Promise<boolean> {
    return this.#withLock(id, async () => {
      const earlier = this.#records.get(id);
      this.#requireFreeId(id, mayReplace);
      await this.#storeCopy({ id, source: 'upload', isFolder: false, stamp: null, file, name: `${id}.zip` });
      return earlier !== undefined;
    });
  }

  /** Makes a problem that has no tests yet. */
  create(id: string, edits: Edits): Promise<void> {
    return this.#withLock(id, async () => {
      this.#requireFreeId(id, false);
      const editsHash = await this.packages.add(id, (file) => writeLayer(file, { edits }, undefined));
      const servedSince = this.#records.has(id) ? Date.now() : 0;
      const copy = {
        id,
        source: 'upload',
        hash: NO_COPY,
        isFolder: false,
        timeLimit: null,
        stamp: null,
        titles: [],
      } as const;
      const record = { ...copy, editsHash, practice: false, servedSince, changedAt: 0 };
      this.#save(record, await this.#load(record));
    });
  }

  /** Replaces the copy of a problem that was made on the server. Its edits stay. */
  replaceTests(id: string, file: string): Promise<void> {
    const copy = { id, source: 'upload', isFolder: false, stamp: null, file, name: 'tests.zip' } as const;
    return this.#withLock(id, () => this.#storeCopy({ ...copy, isSameProblem: true }));
  }

  /** `change` gets the problem as it is once all earlier updates have ended. */
  edit(id: string, change: (served: ServedProblem) => LayerChange): Promise<void> {
    return this.#withLock(id, async () => {
      if (!this.#isUnpacked(id)) await this.#loadStoredCopy(this.require(id));
      const { original, layer: earlier } = this.require(id);
      const changed = change(this.require(id));
      const editsHash = await this.packages.add(id, (file) => writeLayer(file, changed, earlier));
      const layer = await loadEditLayer(this.packages.getPath(editsHash, id));
      const keepsVerdicts = isDeepStrictEqual(
        pickJudgingEdits(earlier?.edits, original),
        pickJudgingEdits(layer?.edits, original),
      );
      const record = this.#records.get(id) as ProblemRecord;
      this.#save(
        { ...record, editsHash, changedAt: keepsVerdicts ? record.changedAt : Date.now() },
        { original, layer },
      );
    });
  }

  /** It is ignored if the copy has been replaced meanwhile. */
  setDerivedTimeLimit({ id, hash }: ServedProblem, timeLimit: number): Promise<void> {
    return this.#withLock(id, () => {
      const served = this.require(id);
      if (served.hash === hash) this.#save({ ...(this.#records.get(id) as ProblemRecord), timeLimit }, served);
    });
  }

  setPractice(id: string, practice: boolean): void {
    const record = { ...(this.#records.get(id) as ProblemRecord), practice };
    this.store.save(record);
    this.#records.set(id, record);
  }

  #withLock<Value>(id: string, work: () => Promise<Value> | Value): Promise<Value> {
    const limit = this.#locks.get(id) ?? pLimit(1);
    this.#locks.set(id, limit);
    return limit(work);
  }

  #isUnpacked(id: string): boolean {
    return this.#pageFiles.get(id)?.every((path) => existsSync(path)) ?? false;
  }

  #requireFreeId(id: string, mayReplace: boolean): void {
    const original = this.#originals.get(id);
    if (original && mayUpdate(original, this.#records.get(id)))
      throw new HttpError(409, msg('"{id}" is the id of a problem on the server\'s disk', { id }));
    if (this.#problems.has(id) && !mayReplace) throw new HttpError(409, msg('there is a problem {id} already', { id }));
  }

  #getLocation(copy: StoredCopy): ProblemLocation {
    return locateCopy(copy, this.#originals.get(copy.id), this.packages);
  }

  async #load(record: ProblemRecord): Promise<Layers> {
    for (const hash of [record.hash, record.editsHash]) if (hash) await this.packages.restoreFile(hash, record.id);
    return loadLayers(this.#getLocation(record));
  }

  async #loadStoredCopy(record: ProblemRecord): Promise<void> {
    this.#serve(record, await this.#load(record));
  }

  async #copyOriginal(original: Original): Promise<void> {
    const { id, source, isFolder, path } = original;
    const earlier = this.#records.get(id);
    const stamp = await computeStamp(original);
    if (earlier?.stamp === stamp && earlier.source === source) return;
    // Zipping follows symbolic links, so load the original first to reject unsafe ones.
    if (isFolder && source === 'folder') await loadProblem(path);
    await this.packages.withTemporaryFile(async (file) => {
      await writeZip(original, file);
      await this.#storeCopy({ id, source, isFolder, stamp, file, name: displayPath(path) });
    });
  }

  async #storeCopy({ file, name, isSameProblem, ...copy }: NewCopy): Promise<void> {
    const { id, source } = copy;
    const hash = await this.packages.moveIn(file, id);
    const stored = this.#records.get(id);
    const isSame = hash === stored?.hash;
    try {
      // Reuse a derived time limit while the files are unchanged.
      const location = this.#getLocation({
        ...copy,
        hash,
        timeLimit: isSame ? stored.timeLimit : null,
        editsHash: null,
      });
      const { original, timeLimit } = await validateCopy(location, source, name, this.sandbox);
      const titles = Object.values(original.names);
      const layer = stored?.editsHash
        ? await loadEditLayer(await this.packages.restoreFile(stored.editsHash, id))
        : undefined;
      const isDifferent = stored && !isSameProblem && isDifferentProblem(stored, layer?.edits, source, titles);
      const kept = isDifferent ? undefined : stored;
      if (source === 'upload') requireFittingUpload(name, original, kept && this.#problems.get(id));
      await this.packages.saveToDatabase(hash, id);

      const isNewUpload = source === 'upload' && !stored;
      const practice = !isDifferent && !isNewUpload && (this.store.isOpenForPractice(id) ?? source === 'catalogue');
      const servedSince = isDifferent ? Date.now() : (stored?.servedSince ?? 0);
      const changedAt = isSame ? stored.changedAt : stored ? Date.now() : 0;
      const editsHash = kept?.editsHash ?? null;
      const record = { ...copy, hash, timeLimit, titles, practice, servedSince, changedAt, editsHash };
      this.#save(record, { original, layer: kept && layer });
      if (isDifferent)
        log(`${name} replaces a different problem with the id ${id}, so it is hidden until it is opened`);
      else if (stored && !isSame && source === 'folder')
        log(`${name} has changed. Verdicts stand until they are rejudged.`);
    } catch (error) {
      if (hash !== this.#records.get(id)?.hash) this.packages.removeFile(hash, id);
      throw error;
    }
  }

  #serve({ id, timeLimit }: ProblemRecord, { original, layer }: Layers): void {
    const loaded = { original, layer, problem: applyEdits({ original, layer }, timeLimit ?? undefined) };
    this.#pageFiles.set(id, listPageFiles(loaded));
    this.#problems.set(id, loaded);
    if (hasTests(loaded.problem) && !awaitsTimeLimit(loaded.problem)) this.unready.delete(id);
    else this.unready.add(id);
  }

  #save(record: ProblemRecord, layers: Layers): void {
    this.store.save(record);
    this.#records.set(record.id, record);
    this.#serve(record, layers);
    this.emit('changed', record.id);
  }
}
