/** What a package may give a run beside its stdin: arguments, files, and leave to write. */
import { copyFileSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KIB } from '../base/limits.js';
import type { TestSettings } from '../problem/problem.js';
import { listFilesBelow } from '../program/folder-sources.js';
import type { Launch } from '../sandbox/run.js';
import { discard, type Scratch } from '../base/scratch.js';
import type { Layer } from '../run/execute.js';

/** The least that the supervisor counts for a file or a folder. */
const ENTRY_BYTES = 4 * KIB;

/** The launch for one test. If it has files, or `diskBytes` to write, it runs in `folder`, which is made. */
export function surrounded(launch: Launch, settings: TestSettings | undefined, folder: string, diskBytes = 0): Launch {
  const { arguments: words = [], files } = settings ?? {};
  const command = [...launch.command, ...words];
  if (files === undefined && diskBytes === 0) return words.length > 0 ? { ...launch, command } : launch;
  mkdirSync(folder, { recursive: true });
  let copiedBytes = 0;
  for (const source of [launch.folder, files ?? []].flat()) {
    for (const name of listFilesBelow(source)) {
      const copy = join(folder, name);
      mkdirSync(dirname(copy), { recursive: true });
      copyFileSync(join(source, name), copy);
      copiedBytes += statSync(copy).size + ENTRY_BYTES * name.split('/').length;
    }
  }
  return { ...launch, command, folder, limits: { ...launch.limits, diskBytes: diskBytes && diskBytes + copiedBytes } };
}

export function inSurroundings(scratch: Scratch, writesFiles: boolean): Layer {
  return (go, turn) =>
    go({
      ...turn,
      async run(prepare) {
        const folder = scratch.name('run');
        let copiedBytes = 0;
        const run = await turn
          .run((launch) => {
            const allowed = writesFiles ? turn.outputBytes() : 0;
            const own = surrounded(launch, turn.test().settings, folder, allowed);
            copiedBytes = own.limits.diskBytes - allowed;
            return prepare(own);
          })
          .finally(() => discard(folder));
        // The output limit is on the streams and the files together.
        return writesFiles
          ? { ...run, outputLength: run.outputLength + Math.max(0, run.folderBytes - copiedBytes) }
          : run;
      },
    });
}
