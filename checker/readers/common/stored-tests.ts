import { basename } from 'node:path';
import { haveSameBytes } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { MAX } from '../../base/limits.js';
import { type Entry, naturalKey, sortedBy } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import { openTestFile } from '../../base/test-file.js';
import type { Listing } from './folder-tree.js';
import { type Match, type Matching, matchTestFiles, type TestFile } from './match-tests.js';
import { removeTextExtension } from './test-names.js';

/** Test files that were renamed, compressed, or named as another judge wants: 2.in.txt, a.in.1, output2.txt, 02.a. */
const MISNAMED_TEST = [
  /.\.(?:in|out|ans)(?:\s+|\s*\(\d+\)|\.(?:\d+|txt|dat|in|out|ans|gz|xz|bz2|zst|zip))$/i,
  /(?:^|[._-])(?:out|output|ans|answer)[._-]?\d+(?:\.txt)?$/i,
  /\d[._-]?(?:out|output|ans|answer)(?:\.txt)?$/i,
  /^\d+\.a$/i,
];

/** An input with its answer, if it has one. */
export interface Pair {
  /** Its path below the folder that was searched, without what marks it as an input. */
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
      `${displayPath(path)}: it looks like part of a test, but it pairs with no file. Name the test NAME.in with NAME.ans, or move it away.`,
    );
}

/** Refuses two inputs for one answer, and two answers that differ. */
export function requireUnambiguous({ key, inputs, answers }: Match): { key: string; input: TestFile; answer: string } {
  const input = inputs[0] as TestFile;
  const answer = (answers[0] as TestFile).path;
  if (inputs[1]) {
    throw new UsageError(
      `${displayPath(input.path)} and ${displayPath(inputs[1].path)} could both be the input of ${basename(answer)}; keep one`,
    );
  }
  const other = answers.find(({ path }) => path !== answer && !haveSameBytes(openTestFile(answer), openTestFile(path)));
  if (other)
    throw new UsageError(
      `${displayPath(answer)} and ${displayPath(other.path)} are different answers to one test; keep one`,
    );
  return { key, input, answer };
}

function refuseLeftovers(listings: readonly Listing[], { matches, unmatched }: Matching): void {
  const orphan = unmatched.find(({ role }) => role === 'answer');
  if (orphan) throw new UsageError(`${displayPath(orphan.path)}: it has no input. Add one, or move it away.`);
  const others = new Map(listings.flatMap(({ others }) => others).map((entry) => [entry.path, entry]));
  if (others.size === 0) return;
  for (const { path } of unmatched) others.delete(path);
  for (const { inputs, answers } of matches) for (const { path } of [...inputs, ...answers]) others.delete(path);
  for (const entry of others.values()) refuseMisnamedTest(entry);
}

/** Every input in these folders with its answer, in natural order. Refuses an answer with no input, and any ambiguity. */
export function pairTestFiles(listings: readonly Listing[], matching = matchTestFiles(listings)): Pair[] {
  refuseLeftovers(listings, matching);
  const tests = [
    ...matching.matches.map(requireUnambiguous),
    ...matching.unmatched.map((input) => ({ key: input.key, input, answer: undefined })),
  ];
  if (tests.length > MAX.tests)
    throw new UsageError(`${displayPath(listings[0]?.path ?? '')}: more than the limit of ${MAX.tests} tests`);
  const names = new Set<string>();
  const pairs = tests.map(({ key, input: { path, relativePath }, answer }) => {
    const short = /\.in$/i.test(path) ? key : removeTextExtension(key).replace(/\/$/, '');
    const name = short === '' || names.has(short) ? relativePath : short;
    names.add(name);
    return { name, input: path, answer };
  });
  return sortedBy(pairs, ({ name }) => `${naturalKey(name)}\0${name}`);
}

export function requireAnswers(pairs: readonly Pair[], advice = ''): void {
  const lone = pairs.find(({ answer }) => answer === undefined);
  if (!lone) return;
  const stem = /([^/]+)\.in$/i.exec(lone.input)?.[1];
  const wanted = stem === undefined ? 'one, named like the other answers' : `${stem}.out or ${stem}.ans beside it`;
  throw new UsageError(`${displayPath(lone.input)}: it has no answer. Add ${wanted}${advice}.`);
}
