import { basename, extname, join, parse } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { extensionOf, displayPath, tryStat } from '../../base/paths.js';
import { suggest } from '../../base/suggest.js';
import type { YamlFile } from '../../base/yaml-file.js';
import { parseComparison } from '../common/comparison-options.js';
import { parseFileIo } from '../common/file-io.js';
import { listEntries, type Entry, naturalKey, sortedBy, findSubfolder } from '../../base/listing.js';
import { programsAmong, type Role, roleFilesAmong, stemOf } from '../common/judging-files.js';
import { readGrundyData } from './data.js';
import { mentions, readCheckerProgram, detectProtocol } from '../common/testlib.js';
import type { Check, GeneratorFile, Problem } from '../../problem/problem.js';
import { readSpec, type Spec } from './spec.js';
import { unsupported } from '../common/unsupported.js';

const DEFAULT_SEEDS = 10;
/** What the file with each role is called here. */
const ROLE_STEMS: Readonly<Record<Role, readonly string[]>> = {
  checker: ['check'],
  interactor: ['interact'],
  validator: ['validate', 'check'],
  grader: [],
};
const OWN_STEMS = ['input', 'reference', 'check', 'interact', 'validate', 'rules', 'play'];

/** TypeScript in a problem folder is a module that Node loads. Any other language is a program. */
export function isTypeScript(path: string): boolean {
  return extensionOf(path) === 'ts';
}

function fileFor(role: string, programs: readonly Entry[]): string | undefined {
  const [first, second] = programs.filter(({ name }) => stemOf(name) === role);
  if (first && second)
    throw new UsageError(`${displayPath(first.path)} and ${displayPath(second.path)} have the same name; keep one`);
  return first?.path;
}

function generatorsOf(folder: string, spec: Spec, file: YamlFile): GeneratorFile[] {
  const programs = programsAmong(listEntries(findSubfolder(folder, 'generators'))).filter(
    ({ name }) => !name.startsWith('_'),
  );
  const names = programs.map(({ name }) => name).filter((name) => !isTypeScript(name));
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

/** Refuses a file that another format would judge with, unless one of the folder's own programs imports it. */
function refuseUnused(folder: string, entries: readonly Entry[], programs: readonly Entry[]): void {
  const own = programs.filter(({ name }) => OWN_STEMS.includes(stemOf(name)));
  const isImported = (file: Entry): boolean =>
    own.some(({ name, path }) => extensionOf(name) === extensionOf(file.name) && mentions(path, stemOf(file.name)));
  const stray = roleFilesAmong(entries).find(
    (file) => !own.some(({ path }) => path === file.path) && !isImported(file),
  );
  if (stray) {
    const extension = stray.isFolder || extensionOf(stray.name) === 'exe' ? '.*' : extname(stray.name);
    const expected = ROLE_STEMS[stray.role].map((stem) => stem + extension).join(' (for inputs) or ');
    const advice = expected ? `expects one source file called ${expected}` : 'has no grader';
    throw new UsageError(`${displayPath(stray.path)}: it would not be used, since a Grundy folder ${advice}`);
  }
  const others = ['.timelimit', 'domjudge-problem.ini', 'config.yaml', 'test_group.yaml', 'testdata.yaml'];
  const settings = others.map((name) => join(folder, name)).find(tryStat);
  if (settings)
    throw new UsageError(`${displayPath(settings)}: a Grundy folder has its settings in problem.yaml alone`);
  const included = listEntries(findSubfolder(folder, 'include')).find(({ name }) =>
    /^(?:default|c|cpp|java|python3)$/.test(name),
  );
  if (included) throw unsupported(included.path, 'in a Grundy folder, adding files to submissions');
}

function checkOf(programs: readonly Entry[], { validatorArguments }: Spec, file: YamlFile): Check {
  const fault = (message: string): Error => file.errorAt(['output_validator_args'], message);
  const [check, interactor] = [fileFor('check', programs), fileFor('interact', programs)];
  const [checker, protocol] = [
    check && !isTypeScript(check) ? readCheckerProgram(check, validatorArguments) : undefined,
    interactor && detectProtocol(interactor),
  ];
  // Only testlib has an interactor write a file for a checker.
  if (check && interactor && (protocol !== 'testlib' || checker?.protocol !== 'testlib'))
    throw new UsageError(`${displayPath(check)}: an interactive problem has no check; ${basename(interactor)} decides`);
  const path = interactor ?? check;
  if (path === undefined) return { kind: 'compare', comparison: parseComparison(validatorArguments, fault) };
  if (isTypeScript(path) && validatorArguments.length > 0)
    throw fault(`${basename(path)} takes no output_validator_args`);
  if (protocol) return { kind: 'interactor', path, arguments: validatorArguments, protocol, checker };
  return checker ?? { kind: 'module', path };
}

/** A folder in Grundy's own format, which docs/problem-folder.md describes. */
export function readGrundyFolder(folder: string, file: YamlFile): Problem {
  const spec = readSpec(file);
  const entries = listEntries(folder);
  const programs = programsAmong(entries);
  refuseUnused(folder, entries, programs);
  const reference = fileFor('reference', programs);
  const generators = generatorsOf(folder, spec, file);
  const modules = programs.filter(({ name }) => isTypeScript(name));
  const check = checkOf(programs, spec, file);
  const validator = fileFor('validate', programs);
  const canAnswer = reference !== undefined || check.kind === 'interactor';
  const { stored, probes } = readGrundyData(folder, canAnswer);
  if (generators.length > 0 && !canAnswer) {
    throw new UsageError(
      `${displayPath(folder)}: it has generators, but no reference.ts or reference.cpp to answer their tests`,
    );
  }
  if (generators.length + stored.length === 0) {
    throw new UsageError(`${displayPath(folder)}: no tests. It needs files in data/sample, data/secret or generators.`);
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
    validators:
      validator === undefined ? [] : [{ name: 'validate', path: validator, protocol: detectProtocol(validator) }],
    probes: probes.filter(({ checked }) => !checked || check.kind !== 'interactor'),
    fileIo:
      spec.fileIo === undefined
        ? undefined
        : parseFileIo(spec.fileIo, { check }, (why) => file.errorAt(['file_io'], why)),
  };
}
