/** One task of a LemonLime contest, as a problem. docs/teacher.md describes what is read. */
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { findSubfolder } from '../../base/listing.js';
import { displayPath, isWithin, tryRealPath, tryStat } from '../../base/paths.js';
import { type Io, STREAMS } from '../../problem/check.js';
import { DEFAULT_LIMITS } from '../../problem/limits.js';
import { type BuildSettings, EMPTY_PARTS, type Problem } from '../../problem/problem.js';
import { BUILT_IN_LANGUAGES } from '../../program/languages.js';
import { commonFolder } from '../../program/sources.js';
import { parseFileIo } from '../common/file-io.js';
import { createUnsupportedError } from '../common/unsupported.js';
import { readCheck } from './check.js';
import type { Contest, Task } from './contest-file.js';
import { readTestCases } from './test-cases.js';

const TASK_TYPES = ['traditional', 'answers only', 'interaction', 'communication', 'communication by executable'];

/** By the names that LemonLime's wizard gives to compilers. */
const LANGUAGE_OF_COMPILER = new Map([
  ['gcc', 'c'],
  ['g++', 'cpp'],
  ['fpc', 'pascal'],
  ['jdk', 'java'],
  ['python', 'python'],
]);

function findDataFolder({ path }: Contest): string {
  const contestFolder = dirname(resolve(path));
  return findSubfolder(contestFolder, 'data') ?? join(contestFolder, 'data');
}

/** Files from other programs may have Windows' separators. */
function toPath(data: string, path: string): string {
  return resolve(data, path.replaceAll('\\', '/'));
}

function readIo(task: Task, where: string): Io {
  const { sourceFileName, inputFileName = `${sourceFileName}.in`, outputFileName = `${sourceFileName}.out` } = task;
  if (task.standardInputCheck && task.standardOutputCheck) return STREAMS;
  const names = [task.standardInputCheck ? '-' : inputFileName, task.standardOutputCheck ? '-' : outputFileName];
  return parseFileIo(names.join(), STREAMS, (why) => new UsageError(`${where}, ${why}`));
}

/** The flags of a configuration are in LemonLime's own settings, but the wizard's names, such as "C++14 O2", tell the standard. */
function readBuildSettings({ compilerConfiguration = {} }: Task): BuildSettings {
  const disabled = new Set<string | undefined>();
  const standards: Record<string, string> = {};
  for (const [compiler, configuration] of Object.entries(compilerConfiguration)) {
    if (configuration === 'disable') disabled.add(LANGUAGE_OF_COMPILER.get(compiler.toLowerCase()));
    const [standard, plusPlus] = /^c(\+\+)?\d\d\b/.exec(configuration.toLowerCase()) ?? [];
    if (standard) standards[plusPlus ? 'cpp' : 'c'] = standard;
  }
  const languages = BUILT_IN_LANGUAGES.map(({ id }) => id).filter((id) => !disabled.has(id));
  return { standards, languages: languages.length < BUILT_IN_LANGUAGES.length ? languages : undefined };
}

export function readTask(contest: Contest, task: Task): Problem {
  const { sourceFileName: id, problemTitle, taskType, testCases } = task;
  const where = `${displayPath(contest.path)}: in the task ${id}`;
  if (taskType !== 0)
    throw createUnsupportedError(contest.path, `in the task ${id}, the type "${TASK_TYPES[taskType] ?? taskType}"`);
  if (testCases.length === 0) throw new UsageError(`${where}, there is no test case`);
  const data = findDataFolder(contest);
  const realData = tryRealPath(data) ?? data;
  const locate = (path: string): string => {
    const file = toPath(data, path);
    if (isWithin(data, file) && isWithin(realData, tryRealPath(file) ?? realData)) return file;
    throw new UsageError(`${where}, ${path} leads out of ${displayPath(data)}`);
  };
  const findFile = (path: string): string => {
    if (tryStat(locate(path))?.isFile()) return toPath(data, path);
    throw new UsageError(`${where}, there is no file ${displayPath(toPath(data, path))}`);
  };
  const check = readCheck(task, contest.path, locate);
  if (check.kind === 'program') locate(check.path);
  const { stored, scoring } = readTestCases(testCases, { where, findFile, hasChecker: check.kind === 'program' });
  const files = [...stored.map(({ input }) => input), ...(check.kind === 'program' ? [check.path] : [])];
  return {
    ...EMPTY_PARTS,
    id,
    names: problemTitle ? { en: problemTitle } : {},
    folder: commonFolder(files, dirname(files[0] ?? data)),
    origin: { format: 'lemon', isTrusted: false },
    io: readIo(task, where),
    check,
    limits: {
      ...DEFAULT_LIMITS,
      timeSeconds: Math.max(...testCases.map(({ timeLimit }) => timeLimit)) / 1000,
      memoryMib: Math.max(...testCases.map(({ memoryLimit }) => memoryLimit)),
    },
    tests: { stored, scripted: [], generators: [] },
    scoring,
    build: readBuildSettings(task),
  };
}

/** Whether the task's tests lie in or below the folder. */
export function hasTestsIn(contest: Contest, { testCases }: Task, folder: string): boolean {
  const data = findDataFolder(contest);
  return testCases.some(({ outputFiles }) => outputFiles.some((path) => isWithin(folder, toPath(data, path))));
}
