import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { haveSameBytes, saveContent } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { displayPath, withFileErrors } from '../base/paths.js';
import type { Scratch } from '../base/scratch.js';
import { readTestFile } from '../base/test-file.js';
import type { Test } from '../problem/tests.js';

/** The file that each new path is copied from. Names are flat, so that one pattern finds them all. */
function planCopies(tests: readonly Test[], folder: string): Map<string, string> {
  const copies = new Map<string, string>();
  for (const { name, input, answer } of tests) {
    const stem = join(folder, name.replaceAll('/', '-'));
    if (copies.has(`${stem}.in`))
      throw new UsageError(`two tests would both be written as ${displayPath(stem)}.in; rename ${name}`);
    copies.set(`${stem}.in`, input).set(`${stem}.ans`, answer);
  }
  return copies;
}

/** Writes NAME.in and NAME.ans. Unless `force` is set, it writes nothing if a different file would be lost. */
export function writeTests(tests: readonly Test[], folder: string, scratch: Scratch, force: boolean): void {
  withFileErrors(folder, () => mkdirSync(folder, { recursive: true }));
  const changed = [...planCopies(tests, folder)].filter(([path, source]) => {
    const status = lstatSync(path, { throwIfNoEntry: false });
    if (!status) return true;
    if (status.isFile() && haveSameBytes({ path, length: status.size }, readTestFile(source, scratch))) return false;
    if (force) return true;
    throw new UsageError(`${displayPath(path)} is there already, and differs. Choose another folder, or add --force.`);
  });
  for (const [path, source] of changed) {
    const content = readTestFile(source, scratch);
    withFileErrors(path, () => {
      rmSync(path, { force: true });
      saveContent(content, path);
    });
    scratch.release(content);
  }
}
