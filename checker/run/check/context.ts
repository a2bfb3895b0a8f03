import { basename, join } from 'node:path';
import { tryStat } from '../../base/paths.js';
import { listJudgingCode, type Problem } from '../../problem/problem.js';
import type { LoadedTest } from '../../problem/tests.js';
import { OUTPUT_NAME, type Program } from '../../program/launch.js';
import { listFolderFiles, listLooseFiles, type WorkingFiles } from '../../program/working-directory.js';
import type { JobQueue } from '../../sandbox/job-queue.js';
import type { ModuleThread } from '../../tools/module-thread.js';

/** What one submission's checks have to themselves. */
export interface CheckResources {
  /** For a checker or an interactor that is a program. */
  readonly queue: JobQueue;
  /** For a checker that is a module. */
  readonly thread: ModuleThread;
  /** For a program that is shown the submission. */
  readonly submissionFiles?: WorkingFiles | undefined;
}

/** The context for checking one submission on one test. */
export interface CheckContext {
  readonly test: LoadedTest;
  readonly resources: CheckResources;
  readonly signal?: AbortSignal | undefined;
  /** A feedback folder that must outlive the check. */
  readonly feedback?: string | undefined;
}

export function seesSubmission(problem: Problem): boolean {
  return listJudgingCode(problem).some((code) => code.kind === 'program' && code.seesSubmission);
}

/** A submission's sources, included files and binary. `path` is its source as it was submitted. */
export function listSubmissionFiles({ folder, main }: Program, path: string): WorkingFiles {
  const files = listFolderFiles(folder);
  const source = files.get(main);
  // A single Python or Go source is built under a fixed name.
  if (source && tryStat(path)?.isFile() && !files.has(basename(path)) && /^(?:__main__\.py|main\.go)$/.test(main)) {
    files.delete(main);
    files.set(basename(path), source);
  }
  const binary = join(folder, OUTPUT_NAME);
  return tryStat(binary)?.isFile() ? new Map([...files, ...listLooseFiles([binary])]) : files;
}
