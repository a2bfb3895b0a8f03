import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installPath } from '../../checker/base/install.js';

export type Files = Record<string, string | Buffer | null>;

/** Writes files by their relative paths; `null` removes one. */
export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path, { recursive: true });
    else writeFileSync(path, content);
  }
  return folder;
}

/** A new folder with these files. It is removed when the test run ends. */
export function folderWith(files: Files = {}) {
  return writeFiles(mkdtempSync(join(process.env.GRUNDY_TEST_FILES!, 'case-')), files);
}

export function fileWith(name: string, content: string | Buffer) {
  return join(folderWith({ [name]: content }), name);
}

/** A copy of a bundled problem, with changes. */
export function copyOfProblem(id: string, changes: Files = {}) {
  const folder = join(folderWith(), id);
  cpSync(installPath('problems', id), folder, { recursive: true });
  return writeFiles(folder, changes);
}

/** A new cache that holds only the supervisor, which takes seconds to compile. */
export function cacheWithSupervisor(folder = folderWith()) {
  cpSync(process.env.GRUNDY_TEST_SUPERVISOR!, join(folder, 'supervisor'), { recursive: true });
  return folder;
}

export function submissionOf(id: string, name: string) {
  return installPath('problems', id, 'submissions', name);
}
