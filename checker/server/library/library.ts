import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import pLimit, { type LimitFunction } from 'p-limit';
import { JudgeError, errorMessage } from '../../base/errors.js';
import { naturalKey, sortedBy } from '../../base/listing.js';
import { msg } from '../../i18n/message.js';
import { applyEdits, type Layers } from '../judging/edits.js';
import type { ProblemLocation } from '../judging/request.js';
import { loadLayers } from '../judging/problem-files.js';
import { log } from '../base/log.js';
import { HttpError, requireFound } from '../base/http-error.js';
import type { Packages } from '../store/packages.js';
import type { ProblemRecord, ProblemRecords } from '../store/problems.js';
import { mayUpdate, type Original } from './originals.js';
import { locateCopy, type StoredCopy } from './load-copy.js';
import { awaitsTimeLimit, hasTests, listPageFiles, type LoadedProblem, type ServedProblem } from './served-problem.js';

export type { ServedProblem };

function applyLayers({ timeLimit }: ProblemRecord, { original, layer }: Layers): LoadedProblem {
  return { original, layer, problem: applyEdits({ original, layer }, timeLimit ?? undefined) };
}

/**
 * The problems that a server offers. It keeps its own copy of each, so a problem survives the removal of its original.
 * `ProblemCopies` and `ProblemEditor` change them, each time under the problem's lock.
 */
export class ProblemLibrary extends EventEmitter<{ changed: [id: string]; removed: [id: string] }> {
  readonly #records: Map<string, ProblemRecord>;
  readonly #problems = new Map<string, LoadedProblem>();
  /** The ids of the problems that can give no verdict now. */
  readonly unready = new Set<string>();
  /** The files that each problem's page needs. */
  readonly #pageFiles = new Map<string, readonly string[]>();
  readonly #locks = new Map<string, LimitFunction>();
  /** How many updates hold or wait for a lock. */
  #updates = 0;
  /** The problems on the server's disk, by id. */
  originals: ReadonlyMap<string, Original> = new Map();

  constructor(
    private readonly store: ProblemRecords,
    private readonly packages: Packages,
  ) {
    super();
    this.#records = new Map(store.all().map((record) => [record.id, record]));
  }

  /** Loads the stored copies that are not served yet. One that no longer loads is logged and skipped. */
  async loadRemaining(): Promise<void> {
    for (const record of this.#records.values()) {
      if (this.#problems.has(record.id)) continue;
      await this.#loadStoredCopy(record).catch((error: unknown) =>
        log(`the problem ${record.id} is left out: ${errorMessage(error)}`),
      );
    }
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

  /** There is one even if its copy no longer loads. */
  getRecord(id: string): ProblemRecord | undefined {
    return this.#records.get(id);
  }

  getLocation(id: string): ProblemLocation {
    return this.locate(this.require(id));
  }

  locate(copy: StoredCopy): ProblemLocation {
    return locateCopy(copy, this.originals.get(copy.id), this.packages);
  }

  async loadLayers(record: ProblemRecord): Promise<Layers> {
    for (const hash of [record.hash, record.editsHash]) if (hash) await this.packages.restoreFile(hash, record.id);
    return loadLayers(this.locate(record));
  }

  /** Unpacks the problem again if its files have been evicted from the cache. */
  async ensureUnpacked({ id }: ServedProblem): Promise<ServedProblem> {
    if (this.#isUnpacked(id)) return this.require(id);
    return this.withLock(id, () => this.unpack(requireFound(this.byId(id), 'problem')));
  }

  /** Like `ensureUnpacked`, for a caller that holds the lock. */
  async unpack(served: ServedProblem): Promise<ServedProblem> {
    if (!this.#isUnpacked(served.id)) await this.#loadStoredCopy(served);
    return this.require(served.id);
  }

  /** Serialises the updates of each problem. */
  withLock<Value>(id: string, work: () => Promise<Value> | Value): Promise<Value> {
    const limit = this.#locks.get(id) ?? pLimit(1);
    this.#locks.set(id, limit);
    this.#updates++;
    return limit(work).finally(() => {
      // An update stores its zip before the record that refers to it.
      if (--this.#updates === 0) this.#pruneDatabase();
    });
  }

  requireFreeId(id: string, mayReplace: boolean): void {
    const original = this.originals.get(id);
    if (original && mayUpdate(original, this.#records.get(id)))
      throw new HttpError(409, msg('"{id}" is the id of a problem on the server\'s disk', { id }));
    if (this.#problems.has(id) && !mayReplace) throw new HttpError(409, msg('there is a problem {id} already', { id }));
  }

  /** Nothing is stored if the edits cannot be applied. */
  save(record: ProblemRecord, layers: Layers): void {
    const loaded = applyLayers(record, layers);
    this.store.save(record);
    this.#records.set(record.id, record);
    this.#serve(record.id, loaded);
    this.emit('changed', record.id);
  }

  /** It is ignored if the copy has been replaced or removed meanwhile. */
  setDerivedTimeLimit({ id, hash }: ServedProblem, timeLimit: number): Promise<void> {
    return this.withLock(id, () => {
      const served = this.byId(id);
      if (served?.hash === hash) this.save({ ...(this.#records.get(id) as ProblemRecord), timeLimit }, served);
    });
  }

  setPractice(id: string, practice: boolean): void {
    const record = { ...requireFound(this.#records.get(id), 'problem'), practice };
    this.store.save(record);
    this.#records.set(id, record);
  }

  /** Also deletes its submissions and runs. */
  remove(id: string): void {
    this.store.remove(id);
    for (const known of [this.#records, this.#problems, this.#pageFiles, this.unready]) known.delete(id);
    this.emit('removed', id);
  }

  /** A failure must not fail the update, which is stored already. */
  #pruneDatabase(): void {
    try {
      this.packages.pruneDatabase();
    } catch (error) {
      log(`replaced problems stay in the database for now: ${errorMessage(error)}`);
    }
  }

  #isUnpacked(id: string): boolean {
    return this.#pageFiles.get(id)?.every((path) => existsSync(path)) ?? false;
  }

  async #loadStoredCopy(record: ProblemRecord): Promise<void> {
    this.#serve(record.id, applyLayers(record, await this.loadLayers(record)));
  }

  #serve(id: string, loaded: LoadedProblem): void {
    this.#pageFiles.set(id, listPageFiles(loaded));
    this.#problems.set(id, loaded);
    if (hasTests(loaded.problem) && !awaitsTimeLimit(loaded.problem)) this.unready.delete(id);
    else this.unready.add(id);
  }
}
