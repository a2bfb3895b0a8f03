import { MOST } from '../bounds.js';
import { haveSameBytes } from '../content.js';
import { UsageError } from '../errors.js';
import { shown } from '../paths.js';
import { entriesOf, type Entry, naturalKey, sortedBy } from '../listing.js';
import { openTestFile } from './test-file.js';

const TEST_FILE = /^(.+)\.(in|out|ans)$/i;

/** An input with its answer, if one lies beside it. */
export interface Pair {
  /** Its path below the folder that was searched, without the extension. */
  readonly name: string;
  readonly input: string;
  readonly answer: string | undefined;
}

function onlyAnswer([first, ...others]: readonly string[] = []): string | undefined {
  const other = first && others.find((path) => !haveSameBytes(openTestFile(first), openTestFile(path)));
  if (other) throw new UsageError(`${shown(first)} and ${shown(other)} are different answers to one test; keep one`);
  return first;
}

function add(lists: Map<string, string[]>, key: string, path: string): void {
  lists.set(key, [...(lists.get(key) ?? []), path]);
}

function collect(
  folder: string,
  entries: readonly Entry[],
  prefix: string,
  pairs: Pair[],
  visited: { folders: number },
): void {
  if (prefix.split('/').length > MOST.folderDepth || ++visited.folders > MOST.tests) {
    throw new UsageError(
      `${shown(folder)}: past the limit of ${MOST.folderDepth} nested folders, or ${MOST.tests} in all`,
    );
  }
  const inputs: [string, string][] = [];
  const [answers, answersInAnyCase] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { name, path, isFolder } of entries) {
    const [, stem, extension] = TEST_FILE.exec(name) ?? [];
    if (isFolder) collect(path, entriesOf(path), `${prefix}${name}/`, pairs, visited);
    else if (stem === undefined) continue;
    else if (extension?.toLowerCase() === 'in') inputs.push([stem, path]);
    else {
      add(answers, stem, path);
      add(answersInAnyCase, stem.toLowerCase(), path);
    }
  }
  if (pairs.length + inputs.length > MOST.tests) {
    throw new UsageError(`${shown(folder)}: more than the limit of ${MOST.tests} tests`);
  }
  for (const [stem, input] of inputs) {
    pairs.push({
      name: prefix + stem,
      input,
      answer: onlyAnswer(answers.get(stem) ?? answersInAnyCase.get(stem.toLowerCase())),
    });
  }
}

/** Every NAME.in in the folder or below it, with its NAME.out or NAME.ans, in natural order. */
export function pairsBelow(folder: string | undefined, entries: readonly Entry[] = entriesOf(folder)): Pair[] {
  const pairs: Pair[] = [];
  if (folder !== undefined) collect(folder, entries, '', pairs, { folders: 0 });
  return sortedBy(pairs, ({ name }) => `${naturalKey(name)}\0${name}`);
}

export function requireAnswers(pairs: readonly Pair[], advice = ''): void {
  const lone = pairs.find(({ answer }) => answer === undefined);
  if (!lone) return;
  const stem = lone.name.split('/').at(-1) ?? '';
  throw new UsageError(`${shown(lone.input)}: it has no answer. Add ${stem}.out or ${stem}.ans beside it${advice}.`);
}
