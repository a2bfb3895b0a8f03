/** The data/ of a folder in Grundy's own format. */
import { UsageError } from '../../base/errors.js';
import { findSubfolder } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import type { StoredTest, ValidatorTest } from '../../problem/tests.js';
import { type Listing, listTree } from '../common/folder-tree.js';
import { findRoleFiles, findSettingsFile, stemOf } from '../common/judging-files.js';
import { isInput, pairTestFiles } from '../common/stored-tests.js';
import { readStrictNotes, withTestNotes } from '../common/test-notes.js';

/** As in the ICPC format, these folders test the validators and the check, and are never run. */
const VALIDATOR_TEST_FOLDER = /^(invalid_input|invalid_output|valid_output)s?\//i;

function refuseUnused({ path: folder, prefix, entries, others }: Listing): void {
  const hasInput = (stem: string): boolean => entries.some((entry) => isInput(entry) && stemOf(entry.name) === stem);
  const unused = VALIDATOR_TEST_FOLDER.test(prefix) ? /\.(?:ya?ml|files)$/i : /\.files$/i;
  const settings = findSettingsFile(others) ?? others.find(({ name }) => unused.test(name) && hasInput(stemOf(name)));
  if (settings) {
    throw new UsageError(
      `${displayPath(settings.path)}: a Grundy folder has no settings or files for single tests or groups. Put limits and output_validator_args in problem.yaml.`,
    );
  }
  const [program] = findRoleFiles(others);
  if (program) throw new UsageError(`${displayPath(program.path)}: a ${program.role} belongs beside problem.yaml`);
  if (/^invalid_answers?\/$/i.test(prefix))
    throw new UsageError(
      `${displayPath(folder)}: answers are not validated. Outputs to reject go in data/invalid_output.`,
    );
}

function readValidatorTests({ prefix, entries }: Listing): ValidatorTest[] {
  const kind = VALIDATOR_TEST_FOLDER.exec(prefix)?.[1]?.toLowerCase();
  const paths = new Map(entries.map(({ name, path }) => [name.toLowerCase(), path]));
  return entries.filter(isInput).map(({ name, path: input }) => {
    const stem = name.slice(0, -'.in'.length);
    const beside = (extension: string): string => {
      const path = paths.get(`${stem.toLowerCase()}.${extension}`);
      if (path === undefined) throw new UsageError(`${displayPath(input)}: it has no ${stem}.${extension} beside it`);
      return path;
    };
    const checked = kind === 'invalid_input' ? undefined : { output: beside('out'), answer: beside('ans') };
    return { name: prefix + stem, input, checked, isValid: kind === 'valid_output' };
  });
}

/** The stored tests, samples first, and the validator tests for `verify`. */
export function readGrundyData(folder: string): { stored: StoredTest[]; validatorTests: ValidatorTest[] } {
  const listings = listTree(findSubfolder(folder, 'data'));
  listings.forEach(refuseUnused);
  const pairs = pairTestFiles(listings.filter(({ prefix }) => !VALIDATOR_TEST_FOLDER.test(prefix)));
  const tests = withTestNotes(pairs, listings, readStrictNotes).map((pair) => ({
    ...pair,
    isSample: /^samples?\//i.test(pair.name),
  }));
  return {
    stored: [...tests.filter(({ isSample }) => isSample), ...tests.filter(({ isSample }) => !isSample)],
    validatorTests: listings.filter(({ prefix }) => VALIDATOR_TEST_FOLDER.test(prefix)).flatMap(readValidatorTests),
  };
}
