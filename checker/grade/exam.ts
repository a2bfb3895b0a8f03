/** Reads a class's folder: its problems, its students and their sources. */
import { basename, dirname, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { findSubfolder } from '../base/listing.js';
import { displayPath, tryStat } from '../base/paths.js';
import type { Problem } from '../problem/problem.js';
import { loadLanguages } from '../program/config.js';
import { findProblems } from './problems.js';
import { listReferences } from './references.js';
import { findStudents, readStudent, type Student } from './students.js';

export interface ExamFolders {
  /** Each is a folder of problems, or one problem. The default is the class's data/. */
  readonly problems?: readonly string[] | undefined;
  /** The default is the class's source/. */
  readonly sources?: string | undefined;
  /** A folder of right solutions, named as a student's are. */
  readonly reference?: string | undefined;
  readonly config?: string | undefined;
}

export interface Exam {
  readonly title: string;
  readonly problems: readonly Problem[];
  readonly students: readonly Student[];
  /** By the problem's id, the programs that may serve as its reference, best first. */
  readonly references: ReadonlyMap<string, readonly string[]>;
  readonly warnings: readonly string[];
}

function requireFolder(path: string): string {
  const status = tryStat(path);
  if (status?.isDirectory()) return resolve(path);
  throw new UsageError(`${path}: ${status ? 'expected a folder, and this is a file' : 'no such folder'}`);
}

function requireSubfolder(folder: string, name: string, flag: string): string {
  const found = findSubfolder(folder, name);
  if (found !== undefined) return found;
  throw new UsageError(
    `${displayPath(folder)}: it has no ${name}/. A class has data/PROBLEM/ and source/STUDENT/; or give another folder with ${flag}.`,
  );
}

/** `name` is the class's folder, or its LemonLime contest file. */
export async function readExam(name: string, given: ExamFolders): Promise<Exam> {
  const isFile = tryStat(name)?.isFile() === true;
  const folder = isFile ? dirname(resolve(name)) : requireFolder(name);
  const list = await findProblems(given.problems ?? [isFile ? name : requireSubfolder(folder, 'data', '--problems')]);
  const sources =
    given.sources === undefined ? requireSubfolder(folder, 'source', '--sources') : requireFolder(given.sources);
  const languages = loadLanguages(given.config);
  // The contest file's students are those of its own source/.
  const roster = given.sources === undefined ? list.roster : [];
  const { students, strays } = findStudents(sources, list.problems, roster, languages);
  const teacher =
    given.reference === undefined
      ? undefined
      : readStudent({ name: '', path: requireFolder(given.reference) }, list.problems, languages);
  if (teacher?.sources.size === 0)
    throw new UsageError(
      `${given.reference ?? ''}: it holds no solution that is named for a problem, as PROBLEM.cpp is`,
    );
  const problems = list.problems.map(({ problem }) => problem);
  return {
    title: list.title ?? basename(given.sources === undefined ? folder : sources),
    problems,
    students,
    references: new Map(problems.map((problem) => [problem.id, listReferences(problem, teacher, students, languages)])),
    warnings: [
      ...list.warnings,
      ...strays.map((path) => `${displayPath(path)} is not graded: it is in no student's folder`),
    ],
  };
}
