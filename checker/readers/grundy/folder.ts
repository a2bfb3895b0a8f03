import { basename, extname, join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { type Entry, findSubfolder, listEntries } from '../../base/listing.js';
import { displayPath, extensionOf, tryStat } from '../../base/paths.js';
import type { YamlFile } from '../../base/yaml-file.js';
import {
  type Check,
  type CheckerProgram,
  type Comparison,
  type Io,
  NO_CHECK,
  PLAIN_COMPARISON,
  STREAMS,
} from '../../problem/check.js';
import type { ModuleCode } from '../../problem/code.js';
import { EMPTY_PARTS, type Problem } from '../../problem/problem.js';
import { parseComparison } from '../common/comparison-options.js';
import { parseFileIo } from '../common/file-io.js';
import { filterPrograms, type Role, findRoleFiles, stemOf } from '../common/judging-files.js';
import { readPlainTests } from '../common/plain-tests.js';
import { requireAnswers } from '../common/stored-tests.js';
import { detectProtocol, mentions, readCheckerProgram } from '../common/testlib.js';
import { isTypeScript } from '../common/typescript.js';
import { createUnsupportedError } from '../common/unsupported.js';
import { findProgram, toCode } from './code.js';
import { readGrundyData } from './data.js';
import { readGenerators } from './generators.js';
import { readSpec, type Spec } from './spec.js';
import { readSubtasks } from './subtasks.js';
import { findTestsBeside } from './tests-beside.js';

/** What the file with each role is called here. */
const ROLE_STEMS: Readonly<Record<Role, readonly string[]>> = {
  checker: ['check'],
  interactor: ['interact'],
  validator: ['validate', 'check'],
  grader: [],
};
const OWN_STEMS = ['input', 'reference', 'check', 'interact', 'validate', 'rules', 'play'];

/** Refuses a file that another format would judge with, unless one of the folder's own programs imports it. */
function refuseUnused(folder: string, entries: readonly Entry[], own: readonly Entry[]): void {
  const isImported = (file: Entry): boolean =>
    own.some(({ name, path }) => extensionOf(name) === extensionOf(file.name) && mentions(path, stemOf(file.name)));
  const stray = findRoleFiles(entries).find((file) => !own.some(({ path }) => path === file.path) && !isImported(file));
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
  if (included) throw createUnsupportedError(included.path, 'in a Grundy folder, adding files to submissions');
}

function readCheckerCode(path: string, { validatorArguments }: Spec, file: YamlFile): ModuleCode | CheckerProgram {
  if (!isTypeScript(path)) return readCheckerProgram(path, validatorArguments);
  if (validatorArguments.length === 0) return { kind: 'module', path };
  throw file.errorAt(['output_validator_args'], `${basename(path)} takes no output_validator_args`);
}

function isTestlibProgram(path: string): boolean {
  return !isTypeScript(path) && detectProtocol(path) === 'testlib';
}

function readIo(interactor: string | undefined, spec: Spec, file: YamlFile): Io {
  const io: Io = interactor ? { kind: 'interactive', interactor: readCheckerCode(interactor, spec, file) } : STREAMS;
  return spec.fileIo === undefined ? io : parseFileIo(spec.fileIo, io, (why) => file.errorAt(['file_io'], why));
}

function readCheck(
  checker: string | undefined,
  interactor: string | undefined,
  spec: Spec,
  file: YamlFile,
  base: Comparison,
): Check {
  // Only in testlib does an interactor write a file for a checker.
  if (checker && interactor && !(isTestlibProgram(checker) && isTestlibProgram(interactor)))
    throw new UsageError(
      `${displayPath(checker)}: an interactive problem has no check; ${basename(interactor)} decides`,
    );
  if (checker) return readCheckerCode(checker, spec, file);
  if (interactor) return NO_CHECK;
  const fault = (message: string): Error => file.errorAt(['output_validator_args'], message);
  const given = parseComparison(spec.validatorArguments, fault);
  return { kind: 'comparison', comparison: given.caseSensitive ? given : { ...base, ...given } };
}

/** A folder in Grundy's own format, which docs/problem-folder.md describes. */
export function readGrundyFolder(folder: string, file: YamlFile): Problem {
  const entries = listEntries(folder);
  const tree = findTestsBeside(folder, entries);
  const spec = readSpec(file, tree !== undefined);
  const programs = filterPrograms(entries);
  const own = programs.filter(({ name }) => OWN_STEMS.includes(stemOf(name)));
  const plain = tree && readPlainTests(tree, ({ path }) => own.some((program) => program.path === path));
  refuseUnused(folder, plain ? [] : entries, own);
  const reference = findProgram('reference', programs);
  const generators = readGenerators(folder, file, spec.generators);
  const modules = programs.filter(({ name }) => isTypeScript(name));
  const format = findProgram('input', modules);
  const interactor = findProgram('interact', programs);
  const checker = findProgram('check', [
    ...programs,
    ...(plain?.checker ? [{ name: 'check', path: plain.checker, isFolder: false }] : []),
  ]);
  const check = readCheck(checker, interactor, spec, file, plain ? PLAIN_COMPARISON : {});
  const io = readIo(interactor, spec, file);
  const validator = findProgram('validate', programs);
  const canAnswer = reference !== undefined || io.kind === 'interactive';
  const { stored, validatorTests } = plain ? { ...plain, validatorTests: [] } : readGrundyData(folder);
  if (!canAnswer) requireAnswers(stored, ', or give the problem a reference solution');
  if (generators.length > 0 && !canAnswer) {
    throw new UsageError(
      `${displayPath(folder)}: it has generators, but no reference.ts or reference.cpp to answer their tests`,
    );
  }
  if (generators.length + stored.length === 0) {
    throw new UsageError(`${displayPath(folder)}: no tests. It needs files in data/sample, data/secret or generators.`);
  }
  return {
    ...EMPTY_PARTS,
    id: basename(folder),
    names: spec.names,
    folder,
    origin: { format: plain ? 'plain' : 'grundy', isTrusted: true },
    io,
    check,
    limits: spec.limits,
    tests: { stored, scripted: [], generators },
    scoring: spec.subtasks && readSubtasks(file, spec.subtasks, format !== undefined),
    reference: reference === undefined ? undefined : toCode(reference),
    modules: {
      format,
      rules: findProgram('rules', modules),
      board: findProgram('play', modules),
    },
    validation: {
      validators: validator
        ? [{ name: 'validate', path: validator, protocol: detectProtocol(validator) }]
        : (plain?.validators ?? []),
      tests: validatorTests.filter(({ checked }) => !checked || io.kind !== 'interactive'),
    },
  };
}
