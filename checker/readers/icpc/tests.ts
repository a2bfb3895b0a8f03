import { readHeadText } from '../../base/content.js';
import { UsageError } from '../../base/errors.js';
import { KIB } from '../../base/limits.js';
import { displayPath, tryStat, withFileErrors } from '../../base/paths.js';
import type { Sample, StoredTest, TestNotes, TestSettings, ValidatorTest } from '../../problem/tests.js';
import { parseComparison } from '../common/comparison-options.js';
import { parsePackageNotes } from '../common/test-notes.js';
import { readCheckArguments, readValidatorArguments } from './data-config.js';
import { type DataFolder, type DataTest, isFolder, listTestsBelow } from './data-tree.js';
import type { Metadata } from './metadata.js';

const MAX_NOTE_BYTES = 4 * KIB;

export function findDataFolder(data: DataFolder, name: string): DataFolder | undefined {
  return data.members.filter(isFolder).find((folder) => folder.name === name);
}

function readSettings({ files, config }: DataTest, input: string, metadata: Metadata): TestSettings {
  const checkArguments = [...metadata.checkArguments, ...readCheckArguments(config)];
  const fault = (message: string): Error =>
    new UsageError(`${displayPath(input)}: in its validator's arguments, ${message}`);
  return {
    ...(metadata.hasValidator
      ? { checkArguments }
      : { comparison: parseComparison(checkArguments, fault, metadata.isLegacy) }),
    validatorArguments: readValidatorArguments(config),
    arguments: config.args ?? undefined,
    files: files.get('files'),
  };
}

/** A note changes no verdict, so no file is refused for what it holds. */
function readNotes({ files, own }: DataTest): TestNotes {
  const read = (path: string | undefined): string | undefined =>
    path !== undefined && tryStat(path)?.isFile()
      ? withFileErrors(path, () => readHeadText({ path, length: 0 }, MAX_NOTE_BYTES))
      : undefined;
  return parsePackageNotes(own.hint ?? read(files.get('hint')), own.description ?? read(files.get('desc')));
}

function requireFile({ name, files }: DataTest, extension: string): string {
  const path = files.get(extension);
  if (path !== undefined) return path;
  const [other = name] = files.values();
  throw new UsageError(`${displayPath(other)}: it has no ${name.split('/').at(-1) ?? ''}.${extension} beside it`);
}

export function listTestsWithInput(folder: DataFolder | undefined): DataTest[] {
  return listTestsBelow(folder).filter(({ files }) => files.has('in'));
}

export function readStoredTests(data: DataFolder, metadata: Metadata): StoredTest[] {
  // An answer with no input is a test that was lost, or misnamed.
  for (const test of [
    ...listTestsBelow(findDataFolder(data, 'sample')),
    ...listTestsBelow(findDataFolder(data, 'secret')),
  ]) {
    const isOnlyShown =
      test.files.has('interaction') || test.files.has('in.statement') || test.files.has('in.download');
    if ((test.files.has('ans') || test.files.has('out')) && !isOnlyShown) requireFile(test, 'in');
  }
  return ['sample', 'secret'].flatMap((name) =>
    listTestsWithInput(findDataFolder(data, name)).map((test) => ({
      name: test.name,
      isSample: name === 'sample',
      input: requireFile(test, 'in'),
      answer: requireFile(test, 'ans'),
      settings: readSettings(test, requireFile(test, 'in'), metadata),
      ...readNotes(test),
    })),
  );
}

/** The input and answer of an interactive test are the validator's, and are not shown. */
export function readSamples(data: DataFolder, { traits }: Metadata): Sample[] {
  return listTestsBelow(findDataFolder(data, 'sample')).flatMap(({ name, files }): Sample[] => {
    const own = (extension: string): string | undefined =>
      traits.has('interactive') ? undefined : files.get(extension);
    const dialogue = files.get('interaction');
    const input = files.get('in.statement') ?? own('in');
    if (dialogue !== undefined) return [{ name, input: dialogue, answer: undefined, isDialogue: true }];
    return input === undefined
      ? []
      : [{ name, input, answer: files.get('ans.statement') ?? files.get('out') ?? own('ans') }];
  });
}

export function readValidatorTests(data: DataFolder, metadata: Metadata): ValidatorTest[] {
  const createTest = (test: DataTest, isValid: boolean, output?: string): ValidatorTest => {
    const input = requireFile(test, 'in');
    const checked = output === undefined ? undefined : { output, answer: requireFile(test, 'ans') };
    return { name: test.name, input, checked, isValid, settings: readSettings(test, input, metadata) };
  };
  const below = (...names: string[]): DataTest[] =>
    names.flatMap((name) => listTestsWithInput(findDataFolder(data, name)));
  const inputs = below('invalid_input', 'invalid_inputs').map((test) => createTest(test, false));
  if (metadata.traits.has('interactive') || metadata.maxPasses !== undefined) return inputs;
  return [
    ...inputs,
    ...below('invalid_output', 'invalid_outputs').map((test) => createTest(test, false, requireFile(test, 'out'))),
    ...below('valid_output').map((test) => createTest(test, true, requireFile(test, 'out'))),
    ...below('sample')
      .filter(({ files }) => files.has('out') || !files.has('ans.statement'))
      .map((test) => createTest(test, true, test.files.get('out') ?? requireFile(test, 'ans'))),
  ];
}
