import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { JudgeError, messageOf, UsageError } from '../../errors.js';
import { extensionOf, shown } from '../../paths.js';
import { entriesOf, naturalKey, sortedBy } from '../../listing.js';
import { ARCHIVE_EXTENSIONS, bundledFolder, catalogue, loadProblem } from '../../problem/load.js';
import type { Problem } from '../../problem/problem.js';
import { withLimits } from '../../judge/judge.js';
import type { Place } from '../judging/order.js';
import { JudgeProcess } from '../judging/process.js';
import type { Confinement } from '../judging/work.js';
import { log } from '../log.js';
import { Refusal } from '../refusal.js';
import type { Packages } from '../store/packages.js';
import type { ProblemRecord, ProblemRecords } from '../store/problems.js';

export interface Served extends Place {
  readonly id: string;
  readonly problem: Problem;
  readonly practice: boolean;
  readonly uploaded: boolean;
}

/** The paths of the catalogue's problems and of those in `folder`, by id. The folder's take precedence. */
function pathsOf(folder: string | undefined): Map<string, string> {
  const own = entriesOf(folder && resolve(folder)).flatMap(({ name, path, isFolder }): [string, string][] =>
    isFolder || ARCHIVE_EXTENSIONS.includes(extensionOf(name)) ? [[isFolder ? name : parse(name).name, path]] : [],
  );
  if (folder !== undefined && own.length === 0)
    throw new UsageError(`${shown(folder)}: no problems. Each is a folder or an archive in it.`);
  return new Map([...catalogue().map((id): [string, string] => [id, bundledFolder(id)]), ...own]);
}

/** The problems that a server has: the catalogue, the organiser's folder, and uploads. */
export class Library {
  readonly #byId = new Map<string, Served>();

  constructor(
    private readonly records: ProblemRecords,
    private readonly packages: Packages,
    private readonly confinement: Confinement,
  ) {}

  /** A fault in the organiser's folder stops the start. An upload that no longer reads is only left out. */
  async load(folder: string | undefined): Promise<void> {
    const records = new Map(this.records.all().map((record) => [record.id, record]));
    for (const [id, path] of pathsOf(folder))
      await this.#add({ id, path, practice: records.get(id)?.practice ?? true, uploaded: false });
    for (const { id, practice, packageHash, timeLimit } of records.values()) {
      if (packageHash === null) continue;
      const path = await this.packages.fileOf(packageHash, id);
      await this.#add({ id, path, practice, uploaded: true, timeLimit: timeLimit ?? undefined }).catch(
        (error: unknown) => log(`the uploaded problem ${id} is left out: ${messageOf(error)}`),
      );
    }
  }

  all(): Served[] {
    return sortedBy([...this.#byId.values()], ({ id }) => naturalKey(id));
  }

  byId(id: string): Served | undefined {
    return this.#byId.get(id);
  }

  /** For work that was accepted earlier, perhaps by a server that had other problems. */
  required(id: string): Served {
    const served = this.byId(id);
    if (!served) throw new JudgeError(`the server no longer has the problem ${id}`);
    return served;
  }

  /** Reads a problem again, since its folder may have been mended. */
  reread(served: Served): Promise<Served> {
    return this.#add(served);
  }

  /** An archive's files lie in the cache, which may be emptied at any time. */
  async withFiles(served: Served): Promise<Served> {
    return existsSync(served.problem.folder) ? served : this.reread(served);
  }

  async upload(id: string, file: string): Promise<Served> {
    const known = this.byId(id);
    if (known?.uploaded === false) throw new Refusal(409, `"${id}" is the id of a problem on the server's disk`);
    const packageHash = await this.packages.keepFile(file, id);
    const path = await this.packages.fileOf(packageHash, id);
    const problem = await this.#readApart(path).catch((error: unknown) => {
      if (path !== known?.path) this.packages.dropFile(packageHash, id);
      throw new UsageError(messageOf(error).replaceAll(path, `${id}.zip`));
    });
    await this.packages.add(packageHash, path);
    const timeLimit = problem.limits.timeSeconds;
    const record: ProblemRecord = { id, practice: known?.practice ?? false, packageHash, timeLimit };
    this.records.save(record);
    return this.#set({ id, path, timeLimit, problem, practice: record.practice, uploaded: true });
  }

  setPractice(served: Served, practice: boolean): Served {
    this.records.setPractice(served.id, practice);
    return this.#set({ ...served, practice });
  }

  /** A time limit that is derived is derived once, here, so that all who judge use the same. */
  async #add(entry: Omit<Served, 'problem'>): Promise<Served> {
    const problem = withLimits(await loadProblem(entry.path), entry);
    if (!problem.timing?.isDerived) return this.#set({ ...entry, problem });
    const timed = await this.#readApart(entry.path);
    return this.#set({ ...entry, problem: timed, timeLimit: timed.limits.timeSeconds });
  }

  async #readApart(path: string): Promise<Problem> {
    const reader = new JudgeProcess();
    try {
      return await reader.read(path, this.confinement);
    } finally {
      await reader.close();
    }
  }

  #set(served: Served): Served {
    this.#byId.set(served.id, served);
    return served;
  }
}
