import { extname } from 'node:path';
import { MAX } from '../../base/limits.js';
import { haveSameBytes } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { type Entry, naturalKey, sortedBy } from '../../base/listing.js';
import { withFileErrors, displayPath, tryStat } from '../../base/paths.js';
import { isExecutable } from '../../program/elf.js';
import { type Listing, TEST_FILE } from './folder-tree.js';
import { openTestFile } from '../../base/test-file.js';

/** Test files that were renamed, compressed, or named as another judge wants: 2.in.txt, a.in.1, output2.txt, 02.a. */
const MISNAMED_TEST = [
  /.\.(?:in|out|ans)(?:\s+|\s*\(\d+\)|\.(?:\d+|txt|dat|in|out|ans|gz|xz|bz2|zst|zip))$/i,
  /(?:^|[._-])(?:out|output|ans|answer)[._-]?\d+(?:\.txt)?$/i,
  /\d[._-]?(?:out|output|ans|answer)(?:\.txt)?$/i,
  /^\d+\.a$/i,
];

/** An input with its answer, if one lies beside it. */
export interface Pair {
  /** Its path below the folder that was searched, without the extension. */
  readonly name: string;
  readonly input: string;
  readonly answer: string | undefined;
}

export function isInput({ name, isFolder }: Entry): boolean {
  return !isFolder && /.\.in$/i.test(name);
}

/** For a file among the tests that the reader has no use for. Skipping part of a test would accept a wrong program. */
export function refuseMisnamedTest({ name, path, isFolder }: Entry): void {
  if (!isFolder && MISNAMED_TEST.some((pattern) => pattern.test(name)))
    throw new UsageError(
      `${displayPath(path)}: it looks like part of a test, but a test is NAME.in with NAME.ans. Rename it, or move it away.`,
    );
}

function requireOneAnswer([first, ...others]: readonly string[] = []): string | undefined {
  const other = first && others.find((path) => !haveSameBytes(openTestFile(first), openTestFile(path)));
  if (other)
    throw new UsageError(`${displayPath(first)} and ${displayPath(other)} are different answers to one test; keep one`);
  return first;
}

function add(lists: Map<string, string[]>, key: string, path: string): void {
  const list = lists.get(key);
  if (list) list.push(path);
  else lists.set(key, [path]);
}

/** Compilers and LaTeX also write files that end in .out. */
function isBuildProduct(path: string): boolean {
  if (tryStat(path.replace(/out$/, 'tex')) && extname(path) === '.out') return true;
  return tryStat(path)?.isFile() === true && withFileErrors(path, () => isExecutable(path));
}

function pairFolder({ prefix, entries, others }: Listing): Pair[] {
  const inputs: [string, string][] = [];
  const answers = new Map<string, string[]>();
  const answersInAnyCase = new Map<string, string[]>();
  for (const { name, path, isFolder } of entries) {
    if (isFolder || !TEST_FILE.test(name)) continue;
    const stem = name.slice(0, name.lastIndexOf('.'));
    if (name.length - stem.length === '.in'.length) inputs.push([stem, path]);
    else {
      add(answers, stem, path);
      add(answersInAnyCase, stem.toLowerCase(), path);
    }
  }
  const pairs = inputs.map(([stem, input]) => ({
    name: prefix + stem,
    input,
    answer: requireOneAnswer(answers.get(stem) ?? answersInAnyCase.get(stem.toLowerCase())),
  }));
  for (const [stem] of inputs) answersInAnyCase.delete(stem.toLowerCase());
  const orphan = [...answersInAnyCase.values()].flat().find((path) => !isBuildProduct(path));
  if (orphan !== undefined) {
    const stem = orphan.slice(orphan.lastIndexOf('/') + 1, -extname(orphan).length);
    throw new UsageError(`${displayPath(orphan)}: it has no input. Add ${stem}.in beside it, or move it away.`);
  }
  others.forEach(refuseMisnamedTest);
  return pairs;
}

/** Every NAME.in in these folders, with its NAME.out or NAME.ans, in natural order. Refuses an answer with no input. */
export function pairTestFiles(listings: readonly Listing[]): Pair[] {
  const pairs = listings.flatMap(pairFolder);
  if (pairs.length > MAX.tests)
    throw new UsageError(`${displayPath(listings[0]?.path ?? '')}: more than the limit of ${MAX.tests} tests`);
  return sortedBy(pairs, ({ name }) => `${naturalKey(name)}\0${name}`);
}

export function requireAnswers(pairs: readonly Pair[], advice = ''): void {
  const lone = pairs.find(({ answer }) => answer === undefined);
  if (!lone) return;
  const stem = lone.name.split('/').at(-1) ?? '';
  throw new UsageError(
    `${displayPath(lone.input)}: it has no answer. Add ${stem}.out or ${stem}.ans beside it${advice}.`,
  );
}
