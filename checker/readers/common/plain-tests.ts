/** The tests of a plain folder, and the programs beside them. */
import { dirname, join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { displayPath, isWithin, tryStat } from '../../base/paths.js';
import type { InputValidator } from '../../problem/code.js';
import type { StoredTest } from '../../problem/tests.js';
import type { PlainTree } from './detect.js';
import type { Listing } from './folder-tree.js';
import { findRoleFiles, findSettingsFile, type RoleFile } from './judging-files.js';
import { pairTestFiles } from './stored-tests.js';
import { readLooseNotes, withTestNotes } from './test-notes.js';
import { detectProtocol, detectRole, isTestlibExecutable } from './testlib.js';
import { isTypeScript } from './typescript.js';

const SAMPLE_WORD = /(?<!\p{L}|(?:counter|\bnon|\bnot)[ _-])(?:sample|example)s?(?!\p{L})/iu;
const SECRET_FOLDER = /(?:^|\/)(?:secret|hidden|private)\//i;
const ADVICE = 'Move it away, or make this a problem folder; see "grundy new".';

export interface PlainTests {
  /** Some may lack their answers. */
  readonly stored: StoredTest[];
  readonly checker: string | undefined;
  readonly validators: InputValidator[];
}

/** The server publishes samples, so a doubtful name is not a sample. */
function isSampleName(name: string): boolean {
  return SAMPLE_WORD.test(name) && !SECRET_FOLDER.test(name);
}

/** The top folder, those that hold inputs, and those between. */
function listFoldersOfTests(listings: readonly Listing[], inputs: readonly string[]): Listing[] {
  const paths = new Set<string>();
  for (const input of inputs)
    for (let above = dirname(input); !paths.has(above); above = dirname(above)) paths.add(above);
  return listings.filter(({ path, prefix }) => prefix === '' || paths.has(path));
}

function refuseSettings(listings: readonly Listing[]): void {
  for (const { path, others } of listings) {
    const timeLimit = join(path, '.timelimit');
    const file = tryStat(timeLimit) ? { path: timeLimit, owner: "DOMjudge's" } : findSettingsFile(others);
    if (!file) continue;
    throw new UsageError(
      `${displayPath(file.path)}: ${file.owner} settings are not read beside plain tests, and verdicts could be wrong without them. ${ADVICE}`,
    );
  }
}

function liesBesideAll({ path }: RoleFile, inputs: readonly string[]): boolean {
  return inputs.every((input) => isWithin(dirname(path), input));
}

/** The reason why a program beside the tests can't be their checker, if there is one. */
function findObstacle(program: RoleFile, inputs: readonly string[]): string | undefined {
  const { path, role, isFolder } = program;
  if (role !== 'checker' || isFolder)
    return `it looks like ${role === 'interactor' ? 'an' : 'a'} ${role}, which a plain folder can't use`;
  if (!liesBesideAll(program, inputs)) return 'it lies beside only some of the tests';
  if (isTypeScript(path) || detectRole(path) === 'checker' || isTestlibExecutable(path)) return undefined;
  return "it looks like a checker, but it neither calls testlib's registerTestlibCmd nor exits with 42 and 43";
}

function chooseChecker(programs: readonly RoleFile[], inputs: readonly string[]): string | undefined {
  for (const program of programs) {
    const obstacle = findObstacle(program, inputs);
    if (obstacle !== undefined) throw new UsageError(`${displayPath(program.path)}: ${obstacle}. ${ADVICE}`);
  }
  const [first, second] = programs;
  if (first && second)
    throw new UsageError(`${displayPath(first.path)} and ${displayPath(second.path)} are two checkers; keep one`);
  return first?.path;
}

/** Refuses any file that could change a verdict and would not be used, unless the caller deals with it: `isHandled`. */
export function readPlainTests(
  { listings, matching }: PlainTree,
  isHandled: (program: RoleFile) => boolean,
): PlainTests {
  const pairs = pairTestFiles(listings, matching);
  const inputs = pairs.map(({ input }) => input);
  const folders = listFoldersOfTests(listings, inputs);
  refuseSettings(folders);
  const programs = folders.flatMap(({ others }) => findRoleFiles(others)).filter((program) => !isHandled(program));
  // An input validator changes no verdict.
  const validators = programs.filter(({ path }) => detectRole(path) === 'input validator');
  const others = inputs.length > 0 ? programs.filter((program) => !validators.includes(program)) : [];
  return {
    stored: withTestNotes(pairs, folders, readLooseNotes).map((pair) => ({
      ...pair,
      isSample: isSampleName(pair.name),
    })),
    checker: chooseChecker(others, inputs),
    validators: validators
      .filter((program) => liesBesideAll(program, inputs))
      .map(({ name, path }) => ({ name, path, protocol: detectProtocol(path) })),
  };
}
