/** A problem.yaml may lie beside plain tests, in place of data/ and generators/. */
import { type Entry, findSubfolder } from '../../base/listing.js';
import type { PlainTree } from '../common/detect.js';
import { listTree } from '../common/folder-tree.js';
import { matchTestFiles } from '../common/match-tests.js';

/** A problem's other folders may hold files that are named as tests. `listen` writes dialogues/. */
const NOT_TESTS = /^(?:submissions|attachments|dialogues|statement|problem_statement|solution|include)\//i;
const PACKAGE_FOLDER = /^(?:problem_statement|output_validators?|input_(?:format_)?validators)$/i;

/** Undefined if there are none, or if the folder is laid out as a problem folder or a package. */
export function findTestsBeside(folder: string, entries: readonly Entry[]): PlainTree | undefined {
  if (findSubfolder(folder, 'data') ?? findSubfolder(folder, 'generators')) return undefined;
  if (entries.some(({ name }) => PACKAGE_FOLDER.test(name))) return undefined;
  const listings = listTree(folder, ({ prefix }) => !NOT_TESTS.test(prefix));
  const matching = matchTestFiles(listings);
  return matching.matches.length + matching.unmatched.length > 0 ? { listings, matching } : undefined;
}
