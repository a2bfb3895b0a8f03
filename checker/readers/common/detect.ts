/** Finds the one problem in a folder, before any reader looks at it. */
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { type Entry, naturalKey, sortedBy, findSubfolder } from '../../base/listing.js';
import { displayPath, tryStat } from '../../base/paths.js';
import { type Listing, listTree } from './folder-tree.js';
import { hasHydroConfig } from './hydro-files.js';
import { type Matching, matchTestFiles } from './match-tests.js';

export const SPEC_NAME = /^problem\.ya?ml$/i;
export const POLYGON_NAME = /^problem\.xml$/i;
export const LIBRARY_CHECKER_NAME = /^info\.toml$/i;
const DOMJUDGE_NAME = /^domjudge-problem\.ini$/i;
const VALIDATOR_FOLDER = /^output_validators?$/i;
const PACKAGE_FOLDER = /^(?:problem_statement|input_(?:format_)?validators)$/i;
/** By the name of a package's folder of tests, the file beside it that describes them. */
const MARK_ABOVE_TESTS = new Map([
  ['data', 'problem.yaml'],
  ['tests', 'problem.xml'],
  ['in', 'info.toml'],
]);
const MAX_LISTED = 10;

/** Folder names that group one problem's tests. */
const GROUP_NAME = new RegExp(
  `^(?:${[
    'sample|example|secret|hidden|public|private|(?:pre|sys|sub)?(?:test|task)|case|data|group|batch|set|extra|hack',
    'tiny|small|medium|large|big|huge|min|max|easy|hard|basic|edge|corner|rand|random|manual|hand|gen|stress|regression',
  ].join('|')})s?(?![a-z])|^[^a-z]*$`,
  'i',
);

/** A package or a Grundy folder has its own description. A plain folder is only its tests. */
export type Detected = { readonly described: Listing } | { readonly plain: PlainTree };

export interface PlainTree {
  readonly listings: readonly Listing[];
  readonly matching: Matching;
}

/** The tests that lie in one folder, or in its in/ and out/. */
interface TestFolder extends Pick<Listing, 'path' | 'prefix'> {
  readonly testNames: string[];
}

/** Read as a plain folder, a package that lacks its YAML would be judged without its limit or its validator. */
export function isDescribed(path: string, entries: readonly Entry[]): boolean {
  const has = (pattern: RegExp): boolean => entries.some(({ name }) => pattern.test(name));
  if (has(SPEC_NAME) || has(POLYGON_NAME) || has(LIBRARY_CHECKER_NAME) || has(DOMJUDGE_NAME)) return true;
  if (hasHydroConfig(entries)) return true;
  if (!has(/^data$/i)) return false;
  const marks = ['.timelimit', 'generators/generators.yaml'];
  return has(VALIDATOR_FOLDER) || has(PACKAGE_FOLDER) || marks.some((name) => tryStat(join(path, name)));
}

function scan(folder: string): { described: Listing[]; plain: PlainTree } {
  const described: Listing[] = [];
  const listings = listTree(folder, (listing) => {
    if (!isDescribed(listing.path, listing.others)) return true;
    described.push(listing);
    return false;
  });
  return { described, plain: { listings, matching: matchTestFiles(listings) } };
}

function listTestFolders(top: string, { matches, unmatched }: Matching): TestFolder[] {
  const folders = new Map<string, TestFolder>();
  for (const { key } of [...matches, ...unmatched.filter(({ role }) => role === 'input')]) {
    const prefix = key.slice(0, key.lastIndexOf('/') + 1);
    const folder = folders.get(prefix) ?? { path: resolve(top, prefix), prefix, testNames: [] };
    folders.set(prefix, folder);
    folder.testNames.push(key.slice(prefix.length));
  }
  return [...folders.values()];
}

export function holdsProblem(folder: string): boolean {
  const { described, plain } = scan(folder);
  return described.length > 0 || listTestFolders(folder, plain.matching).length > 0;
}

/** Whether the folder is named as a contest's problem: by a letter, or as sum/ with sum1.in and sum2.in. */
function isNamedAsProblem({ path, testNames }: TestFolder): boolean {
  const name = basename(path);
  const startsWithName = (test: string): boolean => test.toLowerCase().startsWith(name.toLowerCase());
  return /^[A-Z]$/.test(name) || (!GROUP_NAME.test(name) && testNames.every(startsWithName));
}

/** The folders of tests that belong to different problems of a contest, if there are several. */
function findContestProblems(listings: readonly Listing[], folders: readonly TestFolder[]): TestFolder[] {
  const tested = folders.filter(({ prefix }) => prefix !== '');
  const lemonData = listings
    .filter(({ others }) => others.some(({ name, isFolder }) => (isFolder ? /^source$/i : /\.cdf$/i).test(name)))
    .map(({ path }) => findSubfolder(path, 'data'));
  const lemon = tested.filter(({ path }) => lemonData.includes(dirname(path)) && !GROUP_NAME.test(basename(path)));
  if (lemon.length > 1) return lemon;
  const named = tested.filter(isNamedAsProblem);
  // Folders such as part1 and part2 are one problem's.
  return new Set(named.map(({ path }) => basename(path).replaceAll(/\d/g, ''))).size > 1 ? named : [];
}

function createSeveralProblemsError(
  folder: string,
  problems: readonly { prefix: string }[],
  advice: string,
): UsageError {
  const names = sortedBy(problems, ({ prefix }) => naturalKey(prefix)).map(({ prefix }) => prefix || 'loose tests');
  const more = names.length > MAX_LISTED ? `, and ${names.length - MAX_LISTED} more` : '';
  return new UsageError(
    `${displayPath(folder)}: it holds ${names.length} problems: ${names.slice(0, MAX_LISTED).join(', ')}${more}. Give one of them.${advice}`,
  );
}

/** Judged as a plain folder, a package's tests would lose its limits and its check. */
function refusePartOfPackage(folder: string): void {
  for (let inner = folder; inner !== dirname(inner); inner = dirname(inner)) {
    const outer = dirname(inner);
    const mark = MARK_ABOVE_TESTS.get(basename(inner).toLowerCase());
    if (mark === undefined || !tryStat(join(outer, mark))) continue;
    throw new UsageError(
      `${displayPath(folder)}: these tests belong to the problem ${displayPath(outer)}. Give that, with --samples for only its samples.`,
    );
  }
}

/** The folder's own problem, or the only one below it. Throws a `UsageError` that lists them if there are several. */
export function detectProblem(folder: string): Detected {
  const { described, plain } = scan(folder);
  const [first] = described;
  const tested = listTestFolders(folder, plain.matching);
  const problems = first ? [...described, ...tested] : findContestProblems(plain.listings, tested);
  const advice = first ? '' : ' If they are one problem, call the folders group1, group2 and so on.';
  if (problems.length > 1) throw createSeveralProblemsError(folder, problems, advice);
  if (first) return { described: first };
  refusePartOfPackage(folder);
  return { plain };
}
