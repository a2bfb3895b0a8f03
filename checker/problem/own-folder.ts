import { basename, parse } from 'node:path';
import { UsageError } from '../errors.js';
import { extensionOf, shown } from '../paths.js';
import { HEADER_EXTENSIONS } from '../program/imports.js';
import { suggest } from '../suggest.js';
import type { YamlFile } from '../yaml-file.js';
import { parseComparison } from './comparison-options.js';
import { parseFileIo } from './file-io.js';
import { entriesOf, type Entry, naturalKey, sortedBy, subfolder } from '../listing.js';
import { programCheck, protocolOf } from './testlib.js';
import type { Check, GeneratorFile, Problem, StoredTest } from './problem.js';
import { readSpec, type Spec } from './spec.js';
import { pairsBelow, requireAnswers } from './stored-tests.js';

const DEFAULT_SEEDS = 10;
const NOT_PROGRAMS = [...HEADER_EXTENSIONS, ...'md txt json yaml yml in out ans o class exe bak orig'.split(' ')];

/** TypeScript in a problem folder is a module that Node loads. Any other language is a program. */
export function isModule(path: string): boolean {
  return extensionOf(path) === 'ts';
}

function stemOf(name: string): string {
  return parse(name).name.toLowerCase();
}

/** The sources among the entries, and those executables that were not built from one of them. */
export function programsAmong(entries: readonly Entry[]): Entry[] {
  const files = entries.filter(({ name, isFolder }) => !isFolder && !NOT_PROGRAMS.includes(extensionOf(name)));
  const sources = new Set(files.filter(({ name }) => extensionOf(name) !== '').map(({ name }) => stemOf(name)));
  return files.filter(({ name }) => extensionOf(name) !== '' || !sources.has(stemOf(name)));
}

function fileFor(role: string, programs: readonly Entry[]): string | undefined {
  const [first, second] = programs.filter(({ name }) => stemOf(name) === role);
  if (first && second)
    throw new UsageError(`${shown(first.path)} and ${shown(second.path)} have the same name; keep one`);
  return first?.path;
}

function generatorsOf(folder: string, spec: Spec, file: YamlFile): GeneratorFile[] {
  const programs = programsAmong(entriesOf(subfolder(folder, 'generators'))).filter(
    ({ name }) => !name.startsWith('_'),
  );
  const names = programs.map(({ name }) => name).filter((name) => !isModule(name));
  const unknown = [...spec.seeds.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw file.errorAt(['generators', unknown], `generators/ has no program "${unknown}". ${suggest(unknown, names)}`);
  }
  return sortedBy(programs, ({ name }) => naturalKey(name)).map(({ name, path }) => ({
    name: parse(name).name,
    path: fileFor(stemOf(name), programs) ?? path,
    seeds: spec.seeds.get(name) ?? DEFAULT_SEEDS,
  }));
}

function storedTestsOf(folder: string, canAnswer: boolean): StoredTest[] {
  const pairs = pairsBelow(subfolder(folder, 'data'));
  if (!canAnswer) requireAnswers(pairs, ', or give the problem a reference solution');
  const tests = pairs.map((pair) => ({ ...pair, isSample: /^samples?\//i.test(pair.name) }));
  return [...tests.filter(({ isSample }) => isSample), ...tests.filter(({ isSample }) => !isSample)];
}

function checkOf(programs: readonly Entry[], { validatorArguments }: Spec, file: YamlFile): Check {
  const fault = (message: string): Error => file.errorAt(['output_validator_args'], message);
  const [check, interactor] = [fileFor('check', programs), fileFor('interact', programs)];
  const [checker, protocol] = [
    check && !isModule(check) ? programCheck(check, validatorArguments) : undefined,
    interactor && protocolOf(interactor),
  ];
  // Only testlib has an interactor write a file for a checker.
  if (check && interactor && (protocol !== 'testlib' || checker?.protocol !== 'testlib'))
    throw new UsageError(`${shown(check)}: an interactive problem has no check; ${basename(interactor)} decides`);
  const path = interactor ?? check;
  if (path === undefined) return { kind: 'compare', comparison: parseComparison(validatorArguments, fault) };
  if (isModule(path) && validatorArguments.length > 0) throw fault(`${basename(path)} takes no output_validator_args`);
  if (protocol) return { kind: 'interactor', path, arguments: validatorArguments, protocol, checker };
  return checker ?? { kind: 'module', path };
}

/** A folder in Grundy's own format, which docs/problem-folder.md describes. */
export function readOwnFolder(folder: string, file: YamlFile): Problem {
  const spec = readSpec(file);
  const programs = programsAmong(entriesOf(folder));
  const reference = fileFor('reference', programs);
  const generators = generatorsOf(folder, spec, file);
  const modules = programs.filter(({ name }) => isModule(name));
  const check = checkOf(programs, spec, file);
  const validator = fileFor('validate', programs);
  const canAnswer = reference !== undefined || check.kind === 'interactor';
  const stored = storedTestsOf(folder, canAnswer);
  if (generators.length > 0 && !canAnswer) {
    throw new UsageError(
      `${shown(folder)}: it has generators, but no reference.ts or reference.cpp to answer their tests`,
    );
  }
  if (generators.length + stored.length === 0) {
    throw new UsageError(`${shown(folder)}: no tests. It needs files in data/sample, data/secret or generators.`);
  }
  return {
    id: basename(folder),
    names: spec.names,
    folder,
    limits: spec.limits,
    stored,
    generators,
    format: fileFor('input', modules),
    rules: fileFor('rules', modules),
    board: fileFor('play', modules),
    reference,
    check,
    validators: validator === undefined ? [] : [{ name: 'validate', path: validator, protocol: protocolOf(validator) }],
    fileIo:
      spec.fileIo === undefined
        ? undefined
        : parseFileIo(spec.fileIo, { check }, (why) => file.errorAt(['file_io'], why)),
  };
}
