/** Whether a package holds the tests that it is meant to be judged on. */
import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { displayPath, tryStat } from '../../base/paths.js';
import { YamlFile } from '../../base/yaml-file.js';
import { type DataFolder, type DataTest, isFolder, listTestsBelow } from './data-tree.js';

/** The folders of data/ that the format or BAPCtools defines. */
const KNOWN_FOLDER = /^(?:sample|secret|(?:in)?valid_(?:input|answer|output)s?|bad|fuzz|testing_tool_test)$/;

function field(node: unknown, key: string): unknown {
  return typeof node === 'object' && node !== null ? Reflect.get(node, key) : undefined;
}

/** The minimum number of tests that an entry of BAPCtools' generators.yaml makes. */
function countPlanned(entry: unknown): number {
  const data = field(entry, 'data');
  if (typeof data === 'object' && data !== null) {
    const members = [data].flat().flatMap((member: unknown): unknown[] => Object.values(member ?? {}));
    return members.reduce<number>((sum, member) => sum + countPlanned(member), 0);
  }
  const makesInput = typeof entry === 'string' || ['generate', 'copy', 'in'].some((key) => field(entry, key));
  const count = field(entry, 'count');
  return makesInput ? (typeof count === 'number' ? count : 1) : 0;
}

function countPlannedSecretTests(generators: string): number {
  try {
    return countPlanned(field(field(new YamlFile(generators).value, 'data'), 'secret'));
  } catch (error) {
    // The format leaves generators/ to the setter's tools, so a file there need not be one that Grundy can read.
    if (error instanceof UsageError) return 0;
    throw error;
  }
}

/** A message, if a package with this many secret tests lacks some and so can't give a verdict. */
export function describeMissingTests(folder: string, secretTests: number): string | undefined {
  const generators = join(folder, 'generators', 'generators.yaml');
  const hasGenerators = tryStat(generators) !== undefined;
  const planned = hasGenerators ? countPlannedSecretTests(generators) : 0;
  if (secretTests >= Math.max(1, planned)) return undefined;
  const lack =
    secretTests === 0
      ? 'no tests in data/secret'
      : `data/secret has ${secretTests} of the ${planned} tests in generators/generators.yaml`;
  const advice = hasGenerators ? 'Generate them with "bt generate"' : 'Generate or add them, as NAME.in with NAME.ans';
  return `${displayPath(folder)}: ${lack}. ${advice}.`;
}

/** Refuses a whole test that lies where it would never be run, as in data/samples or in data/ itself. */
export function refuseStrayTests({ members }: DataFolder): void {
  const strays = members.flatMap((member): DataTest[] => {
    if (!isFolder(member)) return [member];
    return KNOWN_FOLDER.test(member.name) ? [] : listTestsBelow(member);
  });
  const input = strays.find(({ files }) => files.has('in') && files.has('ans'))?.files.get('in');
  if (input !== undefined)
    throw new UsageError(`${displayPath(input)}: a package's tests belong in data/sample or data/secret`);
}
