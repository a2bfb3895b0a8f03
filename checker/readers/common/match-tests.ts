/** Matches the files of a tree into tests, by the rule of test-names.ts. It refuses nothing. */
import { extname } from 'node:path';
import { readHead } from '../../base/content.js';
import type { Entry } from '../../base/listing.js';
import { tryStat, withFileErrors } from '../../base/paths.js';
import type { Listing } from './folder-tree.js';
import { type Reading, readTestPath, removeRoleWords, removeTextExtension } from './test-names.js';

/** How executables, object files and static libraries start, on Linux, macOS and Windows. */
const BUILT = ['\x7fELF', '!<arch>', '\xcf\xfa\xed\xfe', 'MZ\x90', 'L\x01', 'd\x86'];
const OWN_OUTPUT = /^(?:std)?out(?:put)?(?:\.txt)?$/i;

export interface TestFile extends Pick<Entry, 'name' | 'path'> {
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
function isBuildProduct(path: string): boolean {
  if (extname(path) === '.out' && tryStat(path.replace(/out$/, 'tex'))) return true;
  const head = tryStat(path)?.isFile() ? withFileErrors(path, () => readHead({ path, length: 8 }, 8)) : undefined;
  return BUILT.some((start) => head?.toString('latin1').startsWith(start));
}

function listTestFiles(listings: readonly Listing[]): Set<TestFile> {
  const files = new Set<TestFile>();
  for (const { prefix, entries } of listings) {
    for (const { name, path, isFolder } of entries) {
      const relativePath = prefix + name;
      const readings = isFolder ? undefined : readTestPath(relativePath);
      // Nearly all tests are NAME.in with NAME.ans or NAME.out, and those need not be opened.
      const isDoubtful = /^a\.out$|\.[oa]$|^[^.]*$/.test(name);
      if (readings && !(isDoubtful && isBuildProduct(path))) files.add({ name, path, relativePath, readings });
    }
  }
  return files;
}

/** Drops a contestant's input.txt and output.txt beside other tests: that output is their own program's. */
function dropScratchFiles(matches: MarkedMatch[]): MarkedMatch[] {
  const isOwnOutput = ({ answers }: Match): boolean => answers.every(({ name }) => OWN_OUTPUT.test(name));
  if (!matches.some(isOwnOutput)) return matches;
  const testsBelow = new Map<string, number>();
  for (const { key } of matches) {
    for (const { index } of `/${key}`.matchAll(/\//g))
      testsBelow.set(key.slice(0, index), (testsBelow.get(key.slice(0, index)) ?? 0) + 1);
  }
  return matches.filter((match) => !isOwnOutput(match) || (testsBelow.get(removeTextExtension(match.key)) ?? 0) < 2);
}

/** Takes the files that it matches out of `waiting`. */
function takeMatches(waiting: Set<TestFile>, { read, ignoresCase }: Pass): MarkedMatch[] {
  const groups = new Map<string, { readonly reading: Reading; readonly file: TestFile }[]>();
  for (const file of waiting) {
    for (const reading of read(file)) {
      const id = ignoresCase ? reading.key.toLowerCase() : reading.key;
      const group = groups.get(id);
      if (!group) groups.set(id, [{ reading, file }]);
      else if (group.at(-1)?.file !== file) group.push({ reading, file });
    }
  }
  const matches: MarkedMatch[] = [];
  for (const all of groups.values()) {
    const group = all.filter(({ file }) => waiting.has(file));
    const inputs = group.filter(({ reading }) => reading.role === 'input');
    if (!inputs[0] || inputs.length === group.length) continue;
    for (const { file } of group) waiting.delete(file);
    matches.push({
      key: inputs[0].reading.key,
      inputs: inputs.map(({ file }) => file),
      answers: group.filter(({ reading }) => reading.role === 'answer').map(({ file }) => file),
      marks: group.map(({ reading }) => reading.mark),
    });
  }
  return matches;
}

export function matchTestFiles(listings: readonly Listing[]): Matching {
  const waiting = listTestFiles(listings);
  const marked = PASSES.flatMap((pass) => takeMatches(waiting, pass));
  for (const file of waiting) if (file.readings.length > 0 && isBuildProduct(file.path)) waiting.delete(file);
  const found = [...marked, ...PASSES_FOR_BARE_INPUTS.flatMap((pass) => takeMatches(waiting, pass))];
  const matches = dropScratchFiles(found);
  const marks = new Set(['.in', '.out', '.ans']);
  for (const match of matches) for (const mark of match.marks) marks.add(mark);
  const unmatched = [...waiting].flatMap((file) => {
    const reading = readAsInput(file).find(({ mark }) => marks.has(mark));
    return reading ? { ...file, ...reading } : [];
  });
  return { matches, unmatched };
}
