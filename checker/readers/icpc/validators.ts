import { parse } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { findSubfolder, listEntries } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import type { InputValidator } from '../../problem/code.js';
import { filterPrograms, findRoleFiles } from '../common/judging-files.js';
import { createUnsupportedError } from '../common/unsupported.js';

function listPrograms(folder: string | undefined): { name: string; path: string }[] {
  const entries = listEntries(folder).filter(({ name }) => !/^readme/i.test(name));
  return [
    ...entries.filter(({ path, isFolder }) => isFolder && listEntries(path).length > 0),
    ...filterPrograms(entries),
  ];
}

/** The package's output validator, a file or a folder, if it has one. */
export function findOutputValidator(folder: string): string | undefined {
  const own = findSubfolder(folder, 'output_validator');
  const shared = findSubfolder(folder, 'output_validators');
  const [first, second] = listEntries(own);
  // In the drafts, the program may lie one folder further down.
  if (first) return first.isFolder && !second ? first.path : own;
  const programs = listPrograms(shared);
  if (shared && programs.some(({ name }) => name === 'build' || name === 'run')) return shared;
  if (shared && programs.length > 1) throw createUnsupportedError(shared, 'more than one output validator');
  return programs[0]?.path;
}

/** Refuses a package whose problem.yaml and folders disagree about the output validator. */
export function requireAgreement(folder: string, validator: string | undefined, isWanted: boolean | undefined): void {
  if (isWanted === true && validator === undefined)
    throw new UsageError(`${displayPath(folder)}: by its problem.yaml it needs an output validator, but it has none`);
  if (isWanted === false && validator !== undefined)
    throw new UsageError(`${displayPath(validator)}: problem.yaml must say "validation: custom" for it to be used`);
  const stray = findRoleFiles(listEntries(folder)).find(({ role }) => role === 'checker' || role === 'interactor');
  if (stray && validator === undefined && !/^output_validators?$/i.test(stray.name)) {
    throw new UsageError(
      `${displayPath(stray.path)}: a package has its ${stray.role} in output_validator/, and a Grundy folder has "grundy: 1" in problem.yaml`,
    );
  }
}

/** The program in graders/, for a package in which some group has `grading: custom`. */
export function requireGrader(folder: string): string {
  const graders = findSubfolder(folder, 'graders');
  const programs = listPrograms(graders);
  const [first, second] = programs;
  if (!graders || !first)
    throw new UsageError(`${displayPath(folder)}: a group has "grading: custom", but there is no program in graders/`);
  if (programs.some(({ name }) => name === 'build' || name === 'run')) return graders;
  if (second) throw new UsageError(`${displayPath(graders)}: it has more than one grader; keep one`);
  return first.path;
}

export function findInputValidators(folder: string): InputValidator[] {
  return ['input_validators', 'input_format_validators']
    .flatMap((name) => listPrograms(findSubfolder(folder, name)))
    .map(({ name, path }) => ({ name: parse(name).name, path, protocol: 'icpc' }));
}
