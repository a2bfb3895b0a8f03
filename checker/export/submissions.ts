import { basename, parse } from 'node:path';
import { UsageError } from '../base/errors.js';
import { chooseUnusedName } from '../base/unused-name.js';
import { toYaml } from '../base/yaml-file.js';
import { mustBeAccepted, type Solution } from '../problem/expectation.js';
import { assembleSources } from '../program/assemble.js';
import { CompileError } from '../program/compile.js';
import { EXECUTABLE } from '../program/language.js';
import type { SourceFile } from '../program/source-file.js';
import { listSolutions } from '../readers/icpc/solutions.js';
import { createSubmissionBuildOptions } from '../run/build-submission.js';
import { describeSkipReason } from '../run/solutions.js';
import { identifySource } from '../tools/identify-source.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Draft, sanitizeName } from './draft.js';
import type { PackageExpectations } from './expectations.js';
import { packagedFilesOf } from './programs.js';

/** Returns its path below submissions/. Two solutions that come to share a folder may have had the same name. */
function addProgram(draft: Draft, tools: ProblemTools, folder: string, file: SourceFile): string {
  if (file.language.id === EXECUTABLE) throw new UsageError('it is an executable');
  const files = packagedFilesOf(assembleSources(file, createSubmissionBuildOptions(tools, file)), file.language);
  const { name: stem, ext } = parse(file.path);
  const [only, other] = files;
  const isJava = file.language.imports === 'java';
  // Java needs the file to be named for its class.
  if (only && !other && ext !== '' && (!isJava || only[0] === basename(file.path))) {
    const path = `${folder}/${sanitizeName(stem)}${parse(only[0]).ext}`;
    if (!draft.has(`submissions/${path}`)) return (draft.add(`submissions/${path}`, only[1]), path);
  }
  const plain = `${folder}/${sanitizeName(basename(file.path).replaceAll('.', '-'))}`;
  const path = chooseUnusedName(plain, (other) => draft.has(`submissions/${other}`));
  for (const [name, bytes] of files) draft.add(`submissions/${path}/${name}`, bytes);
  return path;
}

/** The problem's solutions. If none is accepted, a reference solution that is not TypeScript is added as one. */
function solutionsToExport(tools: ProblemTools): readonly Solution[] {
  const { reference } = tools.problem;
  const all = listSolutions(tools.problem);
  if (all.some(mustBeAccepted) || reference?.kind !== 'program') return all;
  return [{ name: basename(reference.path), path: reference.path, expectations: [{ permitted: ['AC'] }] }, ...all];
}

/** Returns the number of submissions added. */
export async function addSubmissions(
  draft: Draft,
  tools: ProblemTools,
  expected: PackageExpectations,
): Promise<number> {
  const folders: string[] = [];
  const described: [string, object][] = [];
  for (const solution of solutionsToExport(tools)) {
    const { name, path, language, entry } = solution;
    const folder = await expected.chooseFolder(solution);
    try {
      if (folder === undefined) throw new UsageError(`the ${draft.format} format has no folder for its verdict`);
      const file = { ...identifySource(tools.problem, path, tools.workspace.languages, language), entry };
      const added = addProgram(draft, tools, folder, file);
      const keys = expected.describe(solution, folder);
      if (keys) described.push([added, keys]);
      folders.push(folder);
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof CompileError)) throw error;
      draft.notes.push(`${name} is left out: ${describeSkipReason(error).replace(/\.$/, '')}.`);
    }
  }
  if (described.length > 0) draft.add('submissions/submissions.yaml', toYaml(Object.fromEntries(described)));
  if (!folders.includes('accepted')) draft.notes.push('It has no accepted submission, which the format requires.');
  return folders.length;
}
