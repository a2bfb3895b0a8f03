import { JudgeError } from '../base/errors.js';
import { displayPath, isWithin, tryRealPath } from '../base/paths.js';
import type { Problem } from '../problem/problem.js';
import { build, type BuildOptions } from '../program/build.js';
import { applyBuildFlags } from '../program/build-flags.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import { buildScripts, hasScripts } from '../program/scripts.js';
import type { SourceFile } from '../program/source-file.js';
import type { Workspace } from '../program/workspace.js';
import { findTestlib, TESTLIB_HEADER } from '../readers/common/testlib.js';
import { identifySource } from './identify-source.js';

/** A problem's own program does not compile. */
export class ToolBuildError extends JudgeError {}

const NO_TESTLIB = /testlib\.h(?:: No such file|' file not found)/;

/** The source of one of the problem's programs, or of one that the user gave in its place. */
export function identifyTool({ languages, options }: Workspace, problem: Problem, source: string): SourceFile {
  const file = identifySource(problem, source, languages, undefined, 'Known');
  return options.userPrograms?.includes(source) ? applyBuildFlags(file, options) : file;
}

/** Whether a file, by its real path, lies in the problem's folder or among the headers that it shares with others. */
export function isProblemFile({ folder, build }: Problem, path: string): boolean {
  return [tryRealPath(folder) ?? folder, ...(build.headers?.folders ?? [])].some((own) => isWithin(own, path));
}

export function createToolBuildOptions(workspace: Workspace, problem: Problem, source: string): BuildOptions {
  const { folder, limits, origin } = problem;
  const home = tryRealPath(folder) ?? folder;
  const isPublic = (path: string): boolean => !workspace.secretFolders.some((secret) => isWithin(secret, path));
  // A checker that is named on the command line is the user's own, even for an untrusted problem. One that was
  // unpacked into the cache is not.
  const isConfined = isWithin(folder, source) ? !origin.isTrusted : isWithin(workspace.cache.path, source);
  return {
    mayImport: (path) => isProblemFile(problem, path) || (!isConfined && isPublic(path)),
    importRoot: home,
    headers: isWithin(folder, source) ? problem.build.headers : undefined,
    limits,
    constants: problem.build.constants,
    testlib: findTestlib(source, folder),
  };
}

/** Builds one of a problem's own programs. A compile error is the problem's fault, so it is a `JudgeError`. */
export async function buildToolProgram(workspace: Workspace, problem: Problem, source: string): Promise<Program> {
  try {
    if (hasScripts(source)) return await buildScripts(workspace, source, problem.limits, problem.build.constants);
    const file = identifyTool(workspace, problem, source);
    return await build(workspace, file, createToolBuildOptions(workspace, problem, source));
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    if (!NO_TESTLIB.test(error.message))
      throw new ToolBuildError(`${displayPath(source)} does not compile:\n${error.message}`);
    throw new ToolBuildError(
      `${displayPath(source)} needs ${TESTLIB_HEADER}, which does not come with Grundy. Get it from https://github.com/MikeMirzayanov/testlib and put it beside that file, or in a folder that CPLUS_INCLUDE_PATH names.`,
    );
  }
}
