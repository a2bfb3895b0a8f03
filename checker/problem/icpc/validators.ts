import { parse } from 'node:path';
import { UsageError } from '../../errors.js';
import { shown } from '../../paths.js';
import { entriesOf, subfolder } from '../../listing.js';
import { programsAmong, roleFilesAmong } from '../judging-files.js';
import type { InputValidator } from '../problem.js';
import { unsupported } from '../unsupported.js';

function programsIn(folder: string | undefined): { name: string; path: string }[] {
  const entries = entriesOf(folder).filter(({ name }) => !/^readme/i.test(name));
  return [...entries.filter(({ path, isFolder }) => isFolder && entriesOf(path).length > 0), ...programsAmong(entries)];
}

/** The package's output validator, a file or a folder, if it has one. */
export function outputValidatorIn(folder: string): string | undefined {
  const [own, shared] = [subfolder(folder, 'output_validator'), subfolder(folder, 'output_validators')];
  const [first, second] = entriesOf(own);
  // In the drafts, the program may lie one folder further down.
  if (first) return first.isFolder && !second ? first.path : own;
  const programs = programsIn(shared);
  if (shared && programs.some(({ name }) => name === 'build' || name === 'run')) return shared;
  if (shared && programs.length > 1) throw unsupported(shared, 'more than one output validator');
  return programs[0]?.path;
}

/** Refuses a package that does not say the same in problem.yaml as by its folders. */
export function requireAgreement(folder: string, validator: string | undefined, isWanted: boolean | undefined): void {
  if (isWanted === true && validator === undefined)
    throw new UsageError(`${shown(folder)}: by its problem.yaml it needs an output validator, but it has none`);
  if (isWanted === false && validator !== undefined)
    throw new UsageError(`${shown(validator)}: problem.yaml must say "validation: custom" for it to be used`);
  const stray = roleFilesAmong(entriesOf(folder)).find(({ role }) => role === 'checker' || role === 'interactor');
  if (stray && validator === undefined && !/^output_validators?$/i.test(stray.name)) {
    throw new UsageError(
      `${shown(stray.path)}: a package has its ${stray.role} in output_validator/, and a Grundy folder has "grundy: 1" in problem.yaml`,
    );
  }
}

export function inputValidatorsIn(folder: string): InputValidator[] {
  return ['input_validators', 'input_format_validators']
    .flatMap((name) => programsIn(subfolder(folder, name)))
    .map(({ name, path }) => ({ name: parse(name).name, path, protocol: 'icpc' }));
}
