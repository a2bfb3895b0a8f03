import { existsSync } from 'node:fs';
import { displayPath } from '../../base/paths.js';
import { loadProblem } from '../../readers/load.js';
import { HttpError, requireFound } from '../base/http-error.js';
import { log } from '../base/log.js';
import { loadEditLayer } from '../judging/edits.js';
import type { SandboxSettings } from '../judging/execute.js';
import { requireSecretTests } from '../judging/problem-files.js';
import type { Packages } from '../store/packages.js';
import type { ProblemRecord, ProblemRecords } from '../store/problems.js';
import type { ProblemLibrary } from './library.js';
import { validateCopy } from './load-copy.js';
import { computeStamp, findOriginals, mayUpdate, type Original, writeZip } from './originals.js';
import { isDifferentProblem, requireFittingUpload } from './served-problem.js';

/** A new copy of a problem. The library takes ownership of its file. */
interface NewCopy extends Pick<ProblemRecord, 'id' | 'source' | 'isFolder' | 'stamp'> {
  readonly file: string;
  /** Its name in messages. */
  readonly name: string;
  /** It is known to be the same problem, whatever its title. */
  readonly isSameProblem?: boolean;
}

/** Gives the library new copies of its problems: from the catalogue, from --problems and from uploads. */
export class ProblemCopies {
  constructor(
    private readonly library: ProblemLibrary,
    private readonly store: ProblemRecords,
    private readonly packages: Packages,
    private readonly sandbox: SandboxSettings,
  ) {}

  /** Fills the library at a start. Throws if a problem in `folder` is broken. */
  async load(folder: string | undefined): Promise<void> {
    const originals = findOriginals(folder);
    this.library.originals = originals;
    this.store.recordOpenProblems([...originals.keys()]);
    for (const original of originals.values()) {
      if (mayUpdate(original, this.library.getRecord(original.id))) await this.#copyOriginal(original);
      else if (original.source === 'folder')
        log(`${displayPath(original.path)} is not served, since an upload has the id ${original.id}`);
    }
    await this.library.loadRemaining();
    this.packages.prune();
  }

  /** Copies a problem again if its original has changed. Throws if the problem is broken or does not exist. */
  update(id: string): Promise<void> {
    return this.library.withLock(id, async () => {
      const served = this.library.require(id);
      const original = this.library.originals.get(id);
      if (original && mayUpdate(original, served) && existsSync(original.path)) await this.#copyOriginal(original);
      requireSecretTests(this.library.require(id).problem);
    });
  }

  /** Returns whether it replaced a problem. */
  upload(id: string, file: string, mayReplace: boolean): Promise<boolean> {
    return this.library.withLock(id, async () => {
      const earlier = this.library.getRecord(id);
      this.library.requireFreeId(id, mayReplace);
      await this.#storeCopy({ id, source: 'upload', isFolder: false, stamp: null, file, name: `${id}.zip` });
      return earlier !== undefined;
    });
  }

  /** Replaces the copy of a problem that was made on the server. Its edits stay. */
  replaceTests(id: string, file: string): Promise<void> {
    const copy = { id, source: 'upload', isFolder: false, stamp: null, file, name: 'tests.zip' } as const;
    return this.library.withLock(id, () => {
      if (!requireFound(this.library.byId(id), 'problem').layer?.edits.isMadeHere)
        throw new HttpError(409, "this problem's tests come with its package, so replace that");
      return this.#storeCopy({ ...copy, isSameProblem: true });
    });
  }

  async #copyOriginal(original: Original): Promise<void> {
    const { id, source, isFolder, path } = original;
    const earlier = this.library.getRecord(id);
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
    const stored = this.library.getRecord(id);
    const isSame = hash === stored?.hash;
    try {
      // Reuse a derived time limit while the files are unchanged.
      const location = this.library.locate({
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
      if (source === 'upload') requireFittingUpload(name, original, kept && this.library.byId(id));
      await this.packages.saveToDatabase(hash, id);

      const isNewUpload = source === 'upload' && !stored;
      const practice = !isDifferent && !isNewUpload && (this.store.isOpenForPractice(id) ?? source === 'catalogue');
      const servedSince = isDifferent ? Date.now() : (stored?.servedSince ?? 0);
      const changedAt = isSame ? stored.changedAt : stored ? Date.now() : 0;
      const editsHash = kept?.editsHash ?? null;
      const record = { ...copy, hash, timeLimit, titles, practice, servedSince, changedAt, editsHash };
      this.library.save(record, { original, layer: kept && layer });
      if (isDifferent)
        log(`${name} replaces a different problem with the id ${id}, so it is hidden until it is opened`);
      else if (stored && !isSame && source === 'folder')
        log(`${name} has changed. Verdicts stand until they are rejudged.`);
    } catch (error) {
      if (hash !== this.library.getRecord(id)?.hash) this.packages.removeFile(hash, id);
      throw error;
    }
  }
}
