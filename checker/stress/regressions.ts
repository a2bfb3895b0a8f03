/** Counterexamples kept as tests: with the problem where that is the user's, else below the working folder. */
import { accessSync, constants, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { contentToString } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { installPath, installFolder } from '../base/install.js';
import type { Counterexample } from '../judge/result.js';
import { isWithin, withFileErrors, tryRealPath, displayPath, tryStat } from '../base/paths.js';
import type { Bundle } from '../tools/bundle.js';
import { findSubfolder } from '../base/listing.js';
import type { Problem, StoredTest } from '../problem/problem.js';
import { listTree } from '../readers/common/folder-tree.js';
import { pairTestFiles } from '../readers/common/stored-tests.js';
import { readTestFile } from '../base/test-file.js';
import { cacheFolder, digest } from '../cache/cache.js';
import { isLoose } from './loose-problem.js';
import type { Trial, Trials } from './trials.js';

const LOCAL_FOLDER = 'grundy-regressions';

/** A checkout is also where its user works, so there only what Grundy ships counts as the install. */
function isGrundys(path: string): boolean {
  const shipped = installFolder.includes(`${sep}node_modules${sep}`) ? [''] : ['problems', 'templates', 'dist'];
  const folders = [cacheFolder(), ...shipped.map((name) => installPath(name))];
  return folders.some((folder) => isWithin(tryRealPath(folder) ?? folder, tryRealPath(path) ?? path));
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Where the problem's own reader would find one more test. A scored problem has no group for it, and a package that
 * lacks its secret tests would then seem to have them.
 */
function folderWithin(problem: Problem): string | undefined {
  const { folder, scoring, stored, generators, isForeign, incomplete, check } = problem;
  if (scoring || incomplete !== undefined || isLoose(problem) || isGrundys(folder) || !isWritable(folder))
    return undefined;
  const data = findSubfolder(folder, 'data');
  if (isForeign) return data && findSubfolder(data, 'secret');
  const isPlain = generators.length === 0 && stored.some(({ input, name }) => input.startsWith(join(folder, name)));
  if (!isPlain) return (data && findSubfolder(data, 'secret')) ?? join(data ?? join(folder, 'data'), 'secret');
  // A plain folder's checker must lie beside all its tests.
  return check.kind === 'program' && isWithin(folder, check.path) ? dirname(check.path) : folder;
}

function localFolderOf({ id }: Problem): string {
  return resolve(LOCAL_FOLDER, id);
}

function savedTestsOf(problem: Problem): StoredTest[] {
  const folder = localFolderOf(problem);
  if (!tryStat(folder)?.isDirectory() || folderWithin(problem) !== undefined) return [];
  return pairTestFiles(listTree(folder)).map((pair) => ({ ...pair, name: `saved/${pair.name}`, isSample: false }));
}

/** The problem with the tests that were saved for it below the working folder. */
export function withSavedTests(problem: Problem): Problem {
  const saved = problem.scoring ? [] : savedTestsOf(problem);
  return saved.length > 0 ? { ...problem, stored: [...problem.stored, ...saved] } : problem;
}

/** The first saved input that the submission fails. The reference answers anew, since it may have been put right. */
export async function failureAmongSaved(trials: Trials, format: Bundle | undefined): Promise<Trial | undefined> {
  const { problem, workspace, thread } = trials.code;
  for (const { input: path } of savedTestsOf(problem)) {
    const input = readTestFile(path, workspace.cache.scratch);
    if (format && (await thread.call(format, 'faultInInput', format, contentToString(input)))) continue;
    const trial = await trials.try(input, displayPath(path));
    if (trial && trial.result.verdict !== 'AC') return trial;
  }
  return undefined;
}

/** Writes the test under a name that nothing else has, and gives its input's path. It is saved only once. */
export function save(problem: Problem, { input, expected }: Counterexample): { path: string; isNew: boolean } {
  const folder = folderWithin(problem) ?? localFolderOf(problem);
  if (folder === localFolderOf(problem) && isGrundys(process.cwd()))
    throw new UsageError(`not saved: ${process.cwd()} is part of Grundy's install. Run it from a folder of yours.`);
  return withFileErrors(folder, () => {
    mkdirSync(folder, { recursive: true });
    for (let copy = 1; ; copy++) {
      const stem = join(folder, `regression-${digest(input).slice(0, 8)}${copy > 1 ? `-${copy}` : ''}`);
      const [path, answer] = [`${stem}.in`, `${stem}.ans`];
      if (tryStat(path) && readFileSync(path, 'utf8') === input) return { path, isNew: false };
      if (tryStat(path) ?? tryStat(answer)) continue;
      writeFileSync(answer, expected, { flag: 'wx' });
      try {
        writeFileSync(path, input, { flag: 'wx' });
      } catch (error) {
        // Half a test would make the folder unreadable.
        rmSync(answer);
        throw error;
      }
      return { path, isNew: true };
    }
  });
}
