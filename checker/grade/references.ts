/** Finds the teacher's own solutions, which answer the inputs that shrinking tries. */
import { listEntries } from '../base/listing.js';
import type { Problem } from '../problem/problem.js';
import type { Languages } from '../program/config.js';
import { languageByExtension } from '../program/source-file.js';
import { stemOf } from '../readers/common/judging-files.js';
import { hasReference } from '../stress/answers.js';
import type { Student } from './students.js';

const REFERENCE_NAMES = ['reference', 'std', 'solution', 'sol', 'model'];

/** The programs to try, best first. `teacher` is the folder that the user named, read as a student's. */
export function listReferences(
  problem: Problem,
  teacher: Student | undefined,
  students: readonly Student[],
  languages: Languages,
): string[] {
  const named = teacher?.sources.get(problem.id);
  if (named !== undefined) return [named];
  if (hasReference(problem)) return [];
  const stems = [...REFERENCE_NAMES, problem.id.toLowerCase()];
  const besideTests = listEntries(problem.folder).filter(
    ({ name, isFolder }) => !isFolder && stems.includes(stemOf(name)) && languageByExtension(languages, name),
  );
  // LemonLime's users enter the model solutions as a student called std.
  const entered = students.find(({ name }) => name.toLowerCase() === 'std')?.sources.get(problem.id);
  return [...besideTests.map(({ path }) => path), ...(entered === undefined ? [] : [entered])];
}
