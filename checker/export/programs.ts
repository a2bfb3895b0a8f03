import { parse } from 'node:path';
import { UsageError } from '../base/errors.js';
import { extensionOf, displayPath } from '../base/paths.js';
import { identifySource } from '../tools/dialect.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { toolOptionsOf } from '../tools/tool.js';
import { assemble } from '../program/assemble.js';
import { filesWithConstants } from '../program/constants.js';
import { readFilesBelow } from '../program/folder-sources.js';
import { EXECUTABLE, type Language } from '../program/language.js';
import { hasScripts } from '../program/scripts.js';
import type { Sources } from '../program/sources.js';
import { beside, quoted } from './scripts.js';

export type Files = ReadonlyMap<string, Buffer>;

/** What a package's scripts may count on, by language. */
const COMPILERS = new Map([
  ['c', 'cc'],
  ['cpp', 'c++'],
]);

/** A program for scripts to build and run. */
export interface Scripted {
  readonly files: Files;
  readonly build: readonly string[];
  readonly command: string;
}

/** A program's files as a package holds them, without what only Grundy's own builds need. */
export function filesOf({ files }: Sources, { imports }: Language): Files {
  const own = new Map(files);
  if (imports === 'javascript') own.delete('package.json');
  // The format knows a folder of Python by this file.
  if (imports === 'python' && own.size > 1 && !own.has('__init__.py')) own.set('__init__.py', Buffer.alloc(0));
  return own;
}

function sourcesOf({ workspace, problem }: ProblemTools, path: string): [Sources, Language] {
  const file = identifySource(problem, path, workspace.languages);
  if (file.language.id === EXECUTABLE)
    throw new UsageError(`${displayPath(path)}: an executable can't be exported; give the problem its source`);
  return [assemble(file, toolOptionsOf(workspace, problem, path)), file.language];
}

/** The files of a program that a judge can build by itself. */
export function selfBuilding(code: ProblemTools, path: string): Files | undefined {
  if (hasScripts(path)) return filesWithConstants(readFilesBelow(path), code.problem.constants);
  const [sources, language] = sourcesOf(code, path);
  const [only, other] = sources.files;
  if (only && !other && language.imports === 'python') return new Map([['validator.py', only[1]]]);
  // A judge would also compile, on its own, a source that is only included.
  const units = [...sources.files.keys()].filter((name) => language.extensions.includes(extensionOf(name)));
  return COMPILERS.has(language.id) && !sources.units && units.length > 1 ? undefined : filesOf(sources, language);
}

/** `role` names what is built or run, so that two programs can share a folder. */
export function scripted(code: ProblemTools, path: string, role: string): Scripted {
  const [{ files, main, units = [main] }, { id, name, flags = [] }] = sourcesOf(code, path);
  const compiler = COMPILERS.get(id);
  if (compiler) {
    const words = [...flags, '-DONLINE_JUDGE', '-pthread', ...units, '-o', role, '-lm'];
    return { files, build: [[compiler, ...words.map(quoted)].join(' ')], command: beside(role) };
  }
  if (id !== 'python') throw new UsageError(`${displayPath(path)}: a testlib program in ${name} can't be exported`);
  const start = `${parse(main).dir || '.'}/${role}.py`;
  const renamed = new Map(Array.from(files, ([file, bytes]) => [file === main ? start : file, bytes]));
  return { files: renamed, build: [], command: `python3 ${beside(start)}` };
}
