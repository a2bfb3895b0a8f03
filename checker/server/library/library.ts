import { existsSync } from 'node:fs';
import pLimit, { type LimitFunction } from 'p-limit';
import { JudgeError, errorMessage } from '../../base/errors.js';
import { naturalKey, sortedBy } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import { loadProblem } from '../../readers/load.js';
import type { Problem } from '../../problem/problem.js';
import { listSamples } from '../../problem/texts.js';
import { discard } from '../../base/scratch.js';
import type { Place } from '../judging/order.js';
import { requireSecretTests } from '../judging/place.js';
import type { Confinement } from '../judging/work.js';
import { log } from '../log.js';
import { Refusal } from '../refusal.js';
import type { Packages } from '../store/packages.js';
import type { ProblemRecord, ProblemRecords, Source } from '../store/problems.js';
import { findOriginals, type Original, pack, stampOf } from './originals.js';
import { loadCopy, vetCopy } from './read-copy.js';
import { listTextFiles } from './texts.js';

export interface Served extends ProblemRecord {
  readonly problem: Problem;
}

/** A new copy of a problem, in a file that the library takes over. */
interface Arrival extends Pick<ProblemRecord, 'id' | 'source' | 'isFolder' | 'stamp'> {
  readonly file: string;
  /** What messages call it. */
  readonly name: string;
}

/** An organiser's own problem is never replaced by the catalogue's, nor an upload by the folder's. */
const PRECEDENCE: readonly Source[] = ['catalogue', 'folder', 'upload'];

function mayUpdate({ source }: Original, record: ProblemRecord | undefined): boolean {
  return !record || PRECEDENCE.indexOf(source) >= PRECEDENCE.indexOf(record.source);
}

/** Whether a copy is of another problem than the one that had its id, such as the next round's "a". */
function isDifferentProblem(earlier: ProblemRecord, source: Source, titles: readonly string[]): boolean {
  if (earlier.source === 'catalogue') return source !== 'catalogue';
  if (!earlier.titles || earlier.titles.length + titles.length === 0) return false;
  return !earlier.titles.some((title) => titles.includes(title));
}

/** The problems that a server has. It keeps a copy of each, which the catalogue, --problems and uploads only update. */
export class Library {
  readonly #records: Map<string, ProblemRecord>;
  readonly #problems = new Map<string, Problem>();
  /** The files that each problem's page is made of. */
  readonly #pageFiles = new Map<string, readonly string[]>();
  /** One update of a problem at a time. */
  readonly #updates = new Map<string, LimitFunction>();
  #originals = new Map<string, Original>();

  constructor(
    private readonly store: ProblemRecords,
    private readonly packages: Packages,
    private readonly confinement: Confinement,
  ) {
    this.#records = new Map(store.all().map((record) => [record.id, record]));
  }

  /** A fault in the organiser's folder stops the start. A copy that no longer reads is only left out. */
  async load(folder: string | undefined): Promise<void> {
    this.#originals = findOriginals(folder);
    this.store.recordOpenProblems([...this.#originals.keys()]);
    for (const original of this.#originals.values()) {
      if (mayUpdate(original, this.#records.get(original.id))) await this.#copy(original);
      else if (original.source === 'folder')
        log(`${displayPath(original.path)} is not served, since an upload has the id ${original.id}`);
    }
    for (const record of this.#records.values()) {
      if (this.#problems.has(record.id)) continue;
      await this.#open(record).catch((error: unknown) =>
        log(`the problem ${record.id} is left out: ${errorMessage(error)}`),
      );
    }
    this.packages.prune();
  }

  all(): Served[] {
    return sortedBy([...this.#problems.keys()], naturalKey).flatMap((id) => this.byId(id) ?? []);
  }

  byId(id: string): Served | undefined {
    const record = this.#records.get(id);
    const problem = this.#problems.get(id);
    return record && problem && { ...record, problem };
  }

  /** For work that was accepted earlier. */
  required(id: string): Served {
    const served = this.byId(id);
    if (!served)
      throw new JudgeError(`the server does not have the problem ${id}. Give it with --problems, or upload it.`);
    return served;
  }

  placeOf(id: string): Place {
    return this.#placeOf(this.required(id));
  }

  /** Copies a problem again if its original has changed. Throws if that is broken, or if there is no such problem. */
  update(id: string): Promise<void> {
    return this.#inTurn(id, async () => {
      const served = this.required(id);
      const original = this.#originals.get(id);
      if (original && mayUpdate(original, served) && existsSync(original.path)) await this.#copy(original);
      requireSecretTests(this.required(id).problem);
    });
  }

  /** A copy is unpacked in the cache, which may be emptied at any time. */
  async withFiles({ id, problem }: Served): Promise<Served> {
    if (this.#pageFiles.get(id)?.every((path) => existsSync(path))) return this.required(id);
    await this.#inTurn(id, async () => {
      if (this.#problems.get(id) === problem) await this.#open(this.required(id));
    });
    return this.required(id);
  }

  /** Returns whether it replaced a problem. */
  upload(id: string, file: string, mayReplace: boolean): Promise<boolean> {
    return this.#inTurn(id, async () => {
      const earlier = this.#records.get(id);
      const original = this.#originals.get(id);
      if (original && mayUpdate(original, earlier))
        throw new Refusal(409, `"${id}" is the id of a problem on the server's disk`);
      if (this.#problems.has(id) && !mayReplace) throw new Refusal(409, `there is a problem ${id} already`);
      await this.#keep({ id, source: 'upload', isFolder: false, stamp: null, file, name: `${id}.zip` });
      return earlier !== undefined;
    });
  }

  setPractice({ id }: Served, practice: boolean): Served {
    const record = this.#records.get(id);
    if (record) this.#save({ ...record, practice });
    return this.required(id);
  }

  #inTurn<Value>(id: string, work: () => Promise<Value>): Promise<Value> {
    const limit = this.#updates.get(id) ?? pLimit(1);
    this.#updates.set(id, limit);
    return limit(work);
  }

  /** The catalogue changes only with the install, so it is judged where it lies. */
  #placeOf({
    id,
    source,
    hash,
    isFolder,
    timeLimit,
  }: Pick<ProblemRecord, 'id' | 'source' | 'hash' | 'isFolder' | 'timeLimit'>): Place {
    const original = this.#originals.get(id);
    if (source === 'catalogue' && original?.source === 'catalogue') return { path: original.path };
    const path = this.packages.pathOf(hash, id);
    return { path, packedFolder: isFolder ? id : undefined, timeLimit: timeLimit ?? undefined };
  }

  async #open(record: ProblemRecord): Promise<void> {
    await this.packages.restoreFile(record.hash, record.id);
    this.#serve(record.id, await loadCopy(this.#placeOf(record)));
  }

  async #copy(original: Original): Promise<void> {
    const { id, source, isFolder, path } = original;
    const earlier = this.#records.get(id);
    const stamp = await stampOf(original);
    if (earlier?.stamp === stamp && earlier.source === source) return;
    // Packing follows links, so a package's links must be checked where it lies.
    if (isFolder && source === 'folder') await loadProblem(path);
    const file = await this.packages.nameDraft();
    try {
      await pack(original, file);
      await this.#keep({ id, source, isFolder, stamp, file, name: displayPath(path) });
    } finally {
      discard(file);
    }
  }

  async #keep({ file, name, ...arrival }: Arrival): Promise<void> {
    const { id, source } = arrival;
    const hash = await this.packages.keepFile(file, id);
    const stored = this.#records.get(id);
    const isSame = hash === stored?.hash;
    // A time limit that was derived stands for as long as the files are the same.
    const place = this.#placeOf({ ...arrival, hash, timeLimit: isSame ? stored.timeLimit : null });
    const { problem, timeLimit } = await vetCopy(place, source, name, this.confinement).catch((error: unknown) => {
      if (!isSame) this.packages.dropFile(hash, id);
      throw error;
    });
    await this.packages.add(hash, id);

    const titles = Object.values(problem.names);
    const isDifferent = stored !== undefined && isDifferentProblem(stored, source, titles);
    const isNewUpload = source === 'upload' && !stored;
    const practice = !isDifferent && !isNewUpload && (this.store.isOpen(id) ?? source === 'catalogue');
    const servedSince = isDifferent ? Date.now() : (stored?.servedSince ?? 0);
    this.#save({ ...arrival, hash, timeLimit, titles, practice, servedSince });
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
