import { parse } from 'node:path';
import { UsageError } from '../base/errors.js';
import { displayPath, extensionOf } from '../base/paths.js';
import { assembleSources } from '../program/assemble.js';
import { filesWithConstants } from '../program/constants.js';
import { readFilesBelow } from '../program/folder-sources.js';
import { EXECUTABLE, type Language } from '../program/language.js';
import { hasScripts } from '../program/scripts.js';
import type { Sources } from '../program/sources.js';
import { createToolBuildOptions } from '../tools/build-tool.js';
import { identifySource } from '../tools/identify-source.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { scriptRelativePath, shellQuote } from './scripts.js';

export type Files = ReadonlyMap<string, Buffer>;

/** The compilers that a package's scripts can rely on, by language. */
const COMPILERS = new Map([
  ['c', 'cc'],
  ['cpp', 'c++'],
]);

/** A program that the package's `build` and `run` scripts compile and start. */
export interface ScriptedProgram {
  readonly files: Files;
  readonly build: readonly string[];
  readonly command: string;
}

/** A program's files as a package holds them, without what only Grundy's own builds need. */
export function packagedFilesOf({ files }: Sources, { imports }: Language): Files {
  const packaged = new Map(files);
  if (imports === 'javascript') packaged.delete('package.json');
  // The format recognises a multi-file Python program by this file.
  if (imports === 'python' && packaged.size > 1 && !packaged.has('__init__.py'))
    packaged.set('__init__.py', Buffer.alloc(0));
  return packaged;
}

function assembleTool({ workspace, problem }: ProblemTools, path: string): [Sources, Language] {
  const file = identifySource(problem, path, workspace.languages);
  if (file.language.id === EXECUTABLE)
    throw new UsageError(`${displayPath(path)}: an executable can't be exported; give the problem its source`);
  return [assembleSources(file, createToolBuildOptions(workspace, problem, path)), file.language];
}

/** The files of a program if a judge can build it without generated scripts, or else undefined. */
export function selfBuildingFiles(tools: ProblemTools, path: string): Files | undefined {
  if (hasScripts(path)) return filesWithConstants(readFilesBelow(path), tools.problem.build.constants);
  const [sources, language] = assembleTool(tools, path);
  const [only, other] = sources.files;
  if (only && !other && language.imports === 'python') return new Map([['validator.py', only[1]]]);
  // A judge compiles every source file separately, even one that is only meant to be included.
  const units = [...sources.files.keys()].filter((name) => language.extensions.includes(extensionOf(name)));
  return COMPILERS.has(language.id) && !sources.units && units.length > 1
    ? undefined
    : packagedFilesOf(sources, language);
}

/** `role` becomes the name of the executable or the entry file, so that two programs can share a folder. */
export function toScriptedProgram(tools: ProblemTools, path: string, role: string): ScriptedProgram {
  const [{ files, main, units = [main] }, { id, name, flags = [] }] = assembleTool(tools, path);
  const compiler = COMPILERS.get(id);
  if (compiler) {
    const args = [...flags, '-DONLINE_JUDGE', '-pthread', ...units, '-o', role, '-lm'];
    return { files, build: [[compiler, ...args.map(shellQuote)].join(' ')], command: scriptRelativePath(role) };
  }
  if (id !== 'python') throw new UsageError(`${displayPath(path)}: a testlib program in ${name} can't be exported`);
  const entry = `${parse(main).dir || '.'}/${role}.py`;
  const renamed = new Map(Array.from(files, ([file, bytes]) => [file === main ? entry : file, bytes]));
  return { files: renamed, build: [], command: `python3 ${scriptRelativePath(entry)}` };
}
