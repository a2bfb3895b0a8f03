/** Matches the files of a tree into tests, by the rule of test-names.ts. It refuses nothing. */
import { extname } from 'node:path';
import { readHead } from '../../base/content.js';
import type { Entry } from '../../base/listing.js';
import { tryStat, withFileErrors } from '../../base/paths.js';
import type { Listing } from './folder-tree.js';
import { type Reading, readTestPath, removeRoleWords, removeTextExtension, type TestRole } from './test-names.js';

/** How executables, object files and static libraries start, on Linux, macOS and Windows. */
const BUILT = ['\x7fELF', '!<arch>', '\xcf\xfa\xed\xfe', 'MZ\x90', 'L\x01', 'd\x86'];

export interface TestFile extends Entry {
  /** Its path below the top of the tree. */
  readonly relativePath: string;
  readonly readings: readonly Reading[];
}

/** The files that have one key. More than one input is ambiguous, and so are answers that differ. */
export interface Match {
  readonly key: string;
  readonly inputs: readonly TestFile[];
  readonly answers: readonly TestFile[];
}

export interface Matching {
  readonly matches: readonly Match[];
  /** The files that are named as the tests are, and that have no partner. */
  readonly unmatched: readonly (TestFile & Reading)[];
}

/** Each pass matches what the earlier ones left. */
interface Pass {
  readonly read: (file: TestFile) => readonly Reading[];
  readonly ignoresCase: boolean;
}

/** The marks of a pair say what the other tests of the folder look like. */
interface MarkedMatch extends Match {
  readonly marks: readonly string[];
}

/** A file with no role word can only be an input. Its mark is the shape of its name. */
function readAsInput({ readings, relativePath }: TestFile, key = relativePath): readonly Reading[] {
  return readings.length > 0 ? readings : [{ role: 'input', key, mark: relativePath.replaceAll(/\d+/g, '#') }];
}

const PASSES: readonly Pass[] = [
  { read: ({ readings }) => readings.filter(({ mark }) => mark.startsWith('.')), ignoresCase: false },
  { read: ({ readings }) => readings, ignoresCase: false },
  { read: ({ readings }) => readings, ignoresCase: true },
  { read: ({ readings }) => readings.map((one) => ({ ...one, key: removeRoleWords(one.key) })), ignoresCase: true },
];

const PASSES_FOR_BARE_INPUTS: readonly Pass[] = [
  { read: (file) => readAsInput(file), ignoresCase: true },
  { read: (file) => readAsInput(file, removeTextExtension(file.relativePath)), ignoresCase: true },
];

/** Compilers and LaTeX also write files that end in .out, .o and .a, or in nothing. */
function isBuildProduct({ path }: Entry): boolean {
  if (extname(path) === '.out' && tryStat(path.replace(/out$/, 'tex'))) return true;
  const head = tryStat(path)?.isFile() ? withFileErrors(path, () => readHead({ path, length: 8 }, 8)) : undefined;
  return BUILT.some((start) => head?.toString('latin1').startsWith(start));
}

function listTestFiles(listings: readonly Listing[]): TestFile[] {
  return listings.flatMap(({ prefix, entries }) =>
    entries.flatMap((entry) => {
      const relativePath = prefix + entry.name;
      const readings = entry.isFolder ? undefined : readTestPath(relativePath);
      // Nearly all tests are NAME.in with NAME.ans or NAME.out, and those need not be opened.
      const isDoubtful = /^a\.out$|\.[oa]$|^[^.]*$/.test(entry.name);
      return readings && !(isDoubtful && isBuildProduct(entry)) ? [{ ...entry, relativePath, readings }] : [];
    }),
  );
}

/** A contestant's input.txt and output.txt beside named tests: the output is their own program's, and no answer. */
function isScratch({ key, inputs, answers }: Match, all: readonly Match[]): boolean {
  const folder = removeTextExtension(key);
  if (folder !== '' && !folder.endsWith('/')) return false;
  if (!answers.every(({ name }) => /^(?:std)?out(?:put)?(?:\.txt)?$/i.test(name))) return false;
  return all.some((other) => other.inputs !== inputs && other.key.startsWith(folder));
}

/** Takes the files that it matches out of `waiting`. */
function takeMatches(waiting: Set<TestFile>, { read, ignoresCase }: Pass): MarkedMatch[] {
  const groups = new Map<string, (Reading & { file: TestFile })[]>();
  for (const file of waiting) {
    for (const reading of read(file)) {
      const id = ignoresCase ? reading.key.toLowerCase() : reading.key;
      const group = groups.get(id) ?? [];
      if (group.at(-1)?.file !== file) group.push({ ...reading, file });
      groups.set(id, group);
    }
  }
  return [...groups.values()].flatMap((all) => {
    const group = all.filter(({ file }) => waiting.has(file));
    const listFiles = (wanted: TestRole): TestFile[] =>
      group.flatMap(({ role, file }) => (role === wanted ? file : []));
    const key = group.find(({ role }) => role === 'input')?.key;
    const answers = listFiles('answer');
    if (key === undefined || answers.length === 0) return [];
    for (const { file } of group) waiting.delete(file);
    return { key, inputs: listFiles('input'), answers, marks: group.map(({ mark }) => mark) };
  });
}

export function matchTestFiles(listings: readonly Listing[]): Matching {
  const waiting = new Set(listTestFiles(listings));
  const marked = PASSES.flatMap((pass) => takeMatches(waiting, pass));
  for (const file of waiting) if (file.readings.length > 0 && isBuildProduct(file)) waiting.delete(file);
  const found = [...marked, ...PASSES_FOR_BARE_INPUTS.flatMap((pass) => takeMatches(waiting, pass))];
  const matches = found.filter((match) => !isScratch(match, found));
  const marks = new Set(['.in', '.out', '.ans', ...matches.flatMap((match) => match.marks)]);
  const unmatched = [...waiting].flatMap((file) => {
    const reading = readAsInput(file).find(({ mark }) => marks.has(mark));
    return reading ? { ...file, ...reading } : [];
  });
  return { matches, unmatched };
}
