import { UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import type { Sample, StoredTest, TestSettings, ValidatorTest } from '../../problem/tests.js';
import { parseComparison } from '../common/comparison-options.js';
import { checkArgumentsOf, validatorArgumentsOf } from './data-config.js';
import { type DataFolder, type DataTest, isFolder, testsBelow } from './data-tree.js';
import type { Metadata } from './metadata.js';

export function findDataFolder(data: DataFolder, name: string): DataFolder | undefined {
  return data.members.filter(isFolder).find((folder) => folder.name === name);
}

function settingsOf({ files, config }: DataTest, input: string, metadata: Metadata): TestSettings {
  const checkArguments = [...metadata.checkArguments, ...checkArgumentsOf(config)];
  const fault = (message: string): Error =>
    new UsageError(`${displayPath(input)}: in its validator's arguments, ${message}`);
  return {
    ...(metadata.hasValidator
      ? { checkArguments }
      : { comparison: parseComparison(checkArguments, fault, metadata.isLegacy) }),
    validatorArguments: validatorArgumentsOf(config),
    arguments: config.args ?? undefined,
    files: files.get('files'),
  };
}

function fileOf({ name, files }: DataTest, extension: string): string {
  const path = files.get(extension);
  if (path !== undefined) return path;
  const [other = name] = files.values();
  throw new UsageError(`${displayPath(other)}: it has no ${name.split('/').at(-1) ?? ''}.${extension} beside it`);
}

export function listTestsWithInput(folder: DataFolder | undefined): DataTest[] {
  return testsBelow(folder).filter(({ files }) => files.has('in'));
}

export function readStoredTests(data: DataFolder, metadata: Metadata): StoredTest[] {
  // An answer with no input is a test that was lost, or misnamed.
  for (const test of [...testsBelow(findDataFolder(data, 'sample')), ...testsBelow(findDataFolder(data, 'secret'))]) {
    const isOnlyShown =
      test.files.has('interaction') || test.files.has('in.statement') || test.files.has('in.download');
    if ((test.files.has('ans') || test.files.has('out')) && !isOnlyShown) fileOf(test, 'in');
  }
  return ['sample', 'secret'].flatMap((name) =>
    listTestsWithInput(findDataFolder(data, name)).map((test) => ({
      name: test.name,
      isSample: name === 'sample',
      input: fileOf(test, 'in'),
      answer: fileOf(test, 'ans'),
      settings: settingsOf(test, fileOf(test, 'in'), metadata),
    })),
  );
}

/** The input and answer of an interactive test are the validator's, and are not shown. */
export function readSamples(data: DataFolder, { traits }: Metadata): Sample[] {
  return testsBelow(findDataFolder(data, 'sample')).flatMap(({ name, files }): Sample[] => {
    const own = (extension: string): string | undefined =>
      traits.has('interactive') ? undefined : files.get(extension);
    const [dialogue, input] = [files.get('interaction'), files.get('in.statement') ?? own('in')];
    if (dialogue !== undefined) return [{ name, input: dialogue, answer: undefined, isDialogue: true }];
    return input === undefined
      ? []
      : [{ name, input, answer: files.get('ans.statement') ?? files.get('out') ?? own('ans') }];
  });
}

export function readValidatorTests(data: DataFolder, metadata: Metadata): ValidatorTest[] {
  const probe = (test: DataTest, isValid: boolean, output?: string): ValidatorTest => {
    const input = fileOf(test, 'in');
    const checked = output === undefined ? undefined : { output, answer: fileOf(test, 'ans') };
    return { name: test.name, input, checked, isValid, settings: settingsOf(test, input, metadata) };
  };
  const below = (...names: string[]): DataTest[] =>
    names.flatMap((name) => listTestsWithInput(findDataFolder(data, name)));
  const inputs = below('invalid_input', 'invalid_inputs').map((test) => probe(test, false));
  if (metadata.traits.has('interactive') || metadata.maxPasses !== undefined) return inputs;
  return [
    ...inputs,
    ...below('invalid_output', 'invalid_outputs').map((test) => probe(test, false, fileOf(test, 'out'))),
    ...below('valid_output').map((test) => probe(test, true, fileOf(test, 'out'))),
    ...below('sample')
      .filter(({ files }) => files.has('out') || !files.has('ans.statement'))
      .map((test) => probe(test, true, test.files.get('out') ?? fileOf(test, 'ans'))),
  ];
}
