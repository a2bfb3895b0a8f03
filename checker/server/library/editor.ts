import { isDeepStrictEqual } from 'node:util';
import { requireFound } from '../base/http-error.js';
import { type Edits, loadEditLayer } from '../judging/edits.js';
import type { Packages } from '../store/packages.js';
import { NO_COPY } from '../store/problems.js';
import type { ProblemLibrary, ServedProblem } from './library.js';
import { pickJudgingEdits } from './served-problem.js';
import { type LayerChange, writeLayer } from './write-layer.js';

const BLANK_COPY = {
  source: 'upload',
  hash: NO_COPY,
  isFolder: false,
  timeLimit: null,
  stamp: null,
  titles: [],
} as const;

/** Stores an admin's edits of the library's problems. */
export class ProblemEditor {
  constructor(
    private readonly library: ProblemLibrary,
    private readonly packages: Packages,
  ) {}

  /** Makes a problem that has no tests yet. */
  create(id: string, edits: Edits): Promise<void> {
    const { library, packages } = this;
    return library.withLock(id, async () => {
      library.requireFreeId(id, false);
      const editsHash = await packages.add(id, (file) => writeLayer(file, { edits }, undefined));
      const servedSince = library.getRecord(id) ? Date.now() : 0;
      const record = { ...BLANK_COPY, id, editsHash, practice: false, servedSince, changedAt: 0 };
      library.save(record, await library.loadLayers(record));
    });
  }

  /** `change` gets the problem as it is once all earlier updates have ended. */
  edit(id: string, change: (served: ServedProblem) => LayerChange): Promise<void> {
    const { library, packages } = this;
    return library.withLock(id, async () => {
      const served = await library.unpack(requireFound(library.byId(id), 'problem'));
      const { original, layer: earlier } = served;
      const changed = change(served);
      const editsHash = await packages.add(id, (file) => writeLayer(file, changed, earlier));
      const layer = await loadEditLayer(packages.getPath(editsHash, id));
      const keepsVerdicts = isDeepStrictEqual(
        pickJudgingEdits(earlier?.edits, original),
        pickJudgingEdits(layer?.edits, original),
      );
      const record = requireFound(library.getRecord(id), 'problem');
      const changedAt = keepsVerdicts ? record.changedAt : Date.now();
      library.save({ ...record, editsHash, changedAt }, { original, layer });
    });
  }
}
