/** Finds the cases of a problem whose configuration lists none, by Hydro's rules for file names. */
import { basename } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { type Entry, naturalKey, sortedBy } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import { isExecutable } from '../../program/elf.js';
import { listTree } from '../common/folder-tree.js';
import { matchTestFiles } from '../common/match-tests.js';
import { requireUnambiguous } from '../common/stored-tests.js';
import type { DataFiles } from './data-files.js';

/** An input and its answer, as paths. */
export interface FoundCase {
  readonly input: string;
  readonly output: string;
  readonly id: number;
  readonly subtask: number;
  /** The type of its subtask, unless the configuration gives one. */
  readonly type: 'min' | 'sum';
}

const TEST_FILE = /\.(?:in|out|ans)(?:\.txt|\.?\d+)?$|\.ou\d+$|^(?:in|out)put.*\d\.txt$/i;

/** In `2_5.in` and `sub2-5.in`, 2 is the subtask and 5 the case. In `2_big.in`, 2 is the case. */
const NUMBERED_NAMES = [
  /^[\w.-]*?(?:(?<!\d)(?<subtask>\d*)[_-])?(?<!\d)(?<id>\d+)\.(?:in|txt|in\.txt)$/i,
  /^\D*(?<subtask>\d+)[_-](?<id>\d+)\.in$/i,
  /^(?<id>\d+)[_-].*\.in$/i,
  /^\D*\.in\d+$/i,
];

function listAnswerNames(name: string): string[] {
  if (/\.in\d+$/.test(name)) return ['ou', 'out'].map((end) => name.replace(/in(?=\d+$)/, end));
  const stem = /^(.+?)\.(?:in|txt|in\.txt)$/.exec(name)?.[1];
  if (stem === undefined) return [];
  const renamed = stem.replaceAll('input', 'output');
  const names = ['out', 'out.txt', 'ans', 'ans.txt'].flatMap((end) => [`${stem}.${end}`, `${renamed}.${end}`]);
  return renamed === stem ? names : [...names, `${renamed}.txt`];
}

type File = Pick<Entry, 'name' | 'path'>;

interface Pair {
  readonly input: File;
  readonly output: File;
}

function pairFiles(files: readonly Entry[]): Pair[] {
  const byName = new Map<string, Entry>();
  for (const file of files) {
    const other = byName.get(file.name.toLowerCase());
    if (other && TEST_FILE.test(file.name))
      throw new UsageError(
        `${displayPath(other.path)} and ${displayPath(file.path)} have one name in Hydro. List the tests under "cases".`,
      );
    byName.set(file.name.toLowerCase(), file);
  }
  const pairs = [...byName].flatMap(([name, input]) => {
    const output = listAnswerNames(name)
      .map((one) => byName.get(one))
      .find(Boolean);
    return output ? { input, output } : [];
  });
  return sortedBy(pairs, ({ input }) => naturalKey(input.name));
}

/**
 * The tests that a plain folder would have besides `pairs`, in layouts that Hydro does not know. Refuses half a test,
 * since skipping it would accept a wrong program.
 */
function findOtherPairs(files: DataFiles, pairs: readonly Pair[]): Pair[] {
  const toKey = ({ path }: File): string => path.toLowerCase().replace(/\.(?:out|ans)$/, '');
  const listKeys = (some: readonly Pair[]): string[] => some.flatMap(({ input, output }) => [input, output].map(toKey));
  const paired = new Set(listKeys(pairs));
  const { matches, unmatched } = matchTestFiles(listTree(files.folder));
  const others = matches
    .filter(({ inputs }) => !inputs.some((input) => paired.has(toKey(input))))
    .map(requireUnambiguous)
    .map(({ input, answer }) => ({ input, output: { name: basename(answer), path: answer } }));
  const used = new Set([...paired, ...listKeys(others)]);
  const named = [...files.top, ...files.below].filter(({ name, path }) => TEST_FILE.test(name) && !isExecutable(path));
  const parts = [...named, ...unmatched, ...matches.flatMap(({ inputs }) => inputs)];
  const lone = parts.find((file) => !used.has(toKey(file)));
  if (lone)
    throw new UsageError(
      `${displayPath(lone.path)}: it looks like part of a test, but the other part is missing. Add that, or move this away.`,
    );
  return sortedBy(others, ({ input }) => naturalKey(input.path));
}

function toNumberedCase({ input, output }: Pair): FoundCase | undefined {
  const match = NUMBERED_NAMES.map((pattern) => pattern.exec(input.name)).find(Boolean);
  if (!match) return undefined;
  const { subtask = '', id = '0' } = match.groups ?? {};
  const place =
    subtask === '' ? ({ subtask: 1, type: 'sum' } as const) : ({ subtask: Number(subtask), type: 'min' } as const);
  return { input: input.path, output: output.path, id: Number(id), ...place };
}

/**
 * Hydro passes over a test whose name has no number, or another form. An exported problem was judged without it, so it is added to
 * `ignored`. Beside a bare config.yaml it is judged, with the tests that name no subtask.
 */
export function discoverCases(files: DataFiles, isExported: boolean, ignored: string[]): FoundCase[] {
  const known = pairFiles([...files.top, ...files.below]);
  const pairs = [
    ...known.map((pair) => ({ ...pair, found: toNumberedCase(pair) })),
    ...findOtherPairs(files, known).map((pair) => ({ ...pair, found: undefined })),
  ];
  const skipsUnnumbered = isExported && pairs.some(({ found }) => found);
  const hasSubtasks = pairs.some(({ found }) => found?.type === 'min');
  return pairs.flatMap(({ input, output, found }): FoundCase[] => {
    if (found) return [found];
    if (skipsUnnumbered) {
      ignored.push(`${displayPath(input.path)} is not judged, since Hydro finds only tests named like 1.in and 1.out`);
      return [];
    }
    if (hasSubtasks)
      throw new UsageError(
        `${displayPath(input.path)}: its name gives no subtask. Name it like 1_2.in, or move it away.`,
      );
    return [{ input: input.path, output: output.path, id: Number.MAX_SAFE_INTEGER, subtask: 1, type: 'sum' }];
  });
}
