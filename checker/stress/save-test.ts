/** Adds a test to a problem: in its own folder where that is the user's, else below the working folder. */
import { accessSync, constants, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, posix, resolve, sep } from 'node:path';
import { UsageError } from '../base/errors.js';
import { installFolder, installPath } from '../base/install.js';
import { findSubfolder, listEntries } from '../base/listing.js';
import { isWithin, tryRealPath, tryStat, withFileErrors } from '../base/paths.js';
import { chooseUnusedName } from '../base/unused-name.js';
import { cacheFolder } from '../cache/cache.js';
import type { Problem } from '../problem/problem.js';
import { type Group, listGroups } from '../problem/scoring.js';
import { isInput } from '../readers/common/stored-tests.js';
import { formatTestNotes, type NotesStyle } from '../readers/common/test-notes.js';

const LOCAL_FOLDER = 'grundy-regressions';

export interface NewTest {
  /** Its files' name without an extension. A number is added if that is taken. */
  readonly stem: string;
  readonly input: string;
  readonly answer: string;
  /** Its folder below data/, such as "secret/group1": in a package, that of the tests whose arguments approved it. */
  readonly group?: string | undefined;
  /** The mistake that it catches, which a contestant who fails it may see. */
  readonly hint?: string | undefined;
  /** For the jury only. */
  readonly description?: string | undefined;
}

export interface SavedTest {
  /** That of its input. */
  readonly path: string;
  /** False if a test with the same input was there already. Nothing was then written. */
  readonly isNew: boolean;
}

/** A checkout is also where its user works, so there only what Grundy ships counts as the install. */
function isPartOfInstall(path: string): boolean {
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

/** Whether the folder's tests are in a group whose greatest score stays the same with one more. */
function hasRoomForTest(root: Group, folder: string): boolean {
  const group = listGroups(root).find(({ members }) =>
    members.some((member) => typeof member === 'string' && posix.dirname(member) === folder),
  );
  if (!group) return false;
  return group.grader ? !group.grader.custom && group.aggregation !== 'sum' : group.maxScore !== null;
}

function joinGroup(secret: string, group: string | undefined): string {
  return group?.match(/^secret\//i) ? join(secret, ...group.split('/').slice(1)) : secret;
}

/** The input is valid with the arguments of its group, and perhaps with no others. */
function findPackageFolder({ folder, scoring }: Problem, group = 'secret'): string | undefined {
  const secret = findSubfolder(folder, 'data', 'secret');
  if (scoring && !(/^secret(?:\/|$)/i.test(group) && hasRoomForTest(scoring, group))) return undefined;
  return secret && joinGroup(secret, group);
}

/** Where the problem's own reader would find one more test. A package that lacks its secret tests would seem whole. */
function findOwnTestFolder(problem: Problem, group: string | undefined): string | undefined {
  const { folder, origin, tests, check } = problem;
  if (tests.incomplete !== undefined || isPartOfInstall(folder) || !isWritable(folder)) return undefined;
  if (origin.format === 'icpc') return findPackageFolder(problem, group);
  if (origin.format === 'grundy') {
    const data = findSubfolder(folder, 'data') ?? join(folder, 'data');
    return joinGroup(findSubfolder(folder, 'data', 'secret') ?? join(data, 'secret'), group);
  }
  if (origin.format !== 'plain') return undefined;
  // A plain folder's checker must lie beside all its tests.
  return check.kind === 'program' && isWithin(folder, check.path) ? dirname(check.path) : folder;
}

/** Whether `saveTest` would add a test of this group to the problem itself, and not to `getLocalFolder`. */
export function isSavedInProblem(problem: Problem, group?: string): boolean {
  return findOwnTestFolder(problem, group) !== undefined;
}

export function getLocalFolder({ id }: Problem): string {
  return resolve(LOCAL_FOLDER, id);
}

function findEqualInput(paths: readonly string[], input: string): string | undefined {
  const bytes = Buffer.from(input);
  return paths.find((path) => tryStat(path)?.size === bytes.length && readFileSync(path).equals(bytes));
}

/** Writes all the files or none, since half a test would make the folder unreadable. */
function writeFiles(stem: string, files: ReadonlyMap<string, string>): void {
  const written: string[] = [];
  try {
    for (const [extension, text] of files) {
      writeFileSync(`${stem}.${extension}`, text, { flag: 'wx' });
      written.push(`${stem}.${extension}`);
    }
  } catch (error) {
    for (const path of written) rmSync(path);
    throw error;
  }
}

/** Writes the test into any folder, under a name that nothing else has, unless the folder has its input already. */
export function writeTest(folder: string, test: NewTest, style: NotesStyle = 'folder'): SavedTest {
  const { input, answer, hint, description } = test;
  return withFileErrors(folder, () => {
    mkdirSync(folder, { recursive: true });
    const entries = listEntries(folder);
    const equal = findEqualInput(
      entries.filter(isInput).map(({ path }) => path),
      input,
    );
    if (equal !== undefined) return { path: equal, isNew: false };
    const taken = new Set(entries.map(({ name }) => parse(name).name.toLowerCase()));
    // The package format allows no other names, and a dot would start the extension.
    const stem = test.stem.replaceAll(/[^\w-]+/g, '-').replace(/^-+/, '') || 'test';
    const name = chooseUnusedName(stem, (other) => taken.has(other.toLowerCase()));
    const notes = formatTestNotes({ catches: hint, description }, style);
    writeFiles(join(folder, name), new Map([...notes, ['ans', answer], ['in', input]]));
    return { path: join(folder, `${name}.in`), isNew: true };
  });
}

/** Never overwrites a file, and saves an equal input only once. */
export function saveTest(problem: Problem, test: NewTest): SavedTest {
  const { origin, scoring, tests } = problem;
  // In a scoring problem, an equal test of another group does not count for this one.
  const equal = scoring
    ? undefined
    : findEqualInput(
        tests.stored.map(({ input }) => input),
        test.input,
      );
  if (equal !== undefined) return { path: equal, isNew: false };
  const folder = findOwnTestFolder(problem, test.group);
  if (folder !== undefined)
    return writeTest(folder, test, origin.isLegacy ? 'legacy' : origin.format === 'icpc' ? 'package' : 'folder');
  if (isPartOfInstall(process.cwd()))
    throw new UsageError(`not saved: ${process.cwd()} is part of Grundy's install. Run it from a folder of yours.`);
  return writeTest(getLocalFolder(problem), test);
}
