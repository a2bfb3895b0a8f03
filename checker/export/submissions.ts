import { basename, parse } from 'node:path';
import { UsageError } from '../base/errors.js';
import { mustBeAccepted, PACKAGE_VERDICTS, type PackageVerdict, type Solution } from '../problem/expectation.js';
import { assembleSources } from '../program/assemble.js';
import { CompileError } from '../program/compile.js';
import { EXECUTABLE } from '../program/language.js';
import type { SourceFile } from '../program/source-file.js';
import { listFolderExpectations, listSolutions } from '../readers/icpc/solutions.js';
import { createSubmissionBuildOptions } from '../run/build-submission.js';
import { describeSkipReason } from '../run/solutions.js';
import { identifySource } from '../tools/identify-source.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Draft, sanitizeName } from './draft.js';
import { packagedFilesOf } from './programs.js';

function isSubset(
  verdicts: readonly PackageVerdict[] = PACKAGE_VERDICTS,
  superset: readonly PackageVerdict[] = PACKAGE_VERDICTS,
): boolean {
  return verdicts.every((verdict) => superset.includes(verdict));
}

/** The first of the format's submission folders whose expected verdicts are implied by the solution's own. */
function folderFor({ expectations }: Solution, { format }: Draft): string | undefined {
  const unscoped = expectations.filter(({ scope }) => scope === undefined);
  const [folder] =
    listFolderExpectations(format === 'legacy').find(
      ([, { permitted, required }]) =>
        unscoped.some((own) => isSubset(own.permitted, permitted)) &&
        unscoped.some((own) => isSubset(own.required, required)),
    ) ?? [];
  return folder;
}

function addProgram(draft: Draft, tools: ProblemTools, folder: string, file: SourceFile): void {
  if (file.language.id === EXECUTABLE) throw new UsageError('it is an executable');
  const files = packagedFilesOf(assembleSources(file, createSubmissionBuildOptions(tools, file)), file.language);
  const { name: stem, ext } = parse(file.path);
  const [only, other] = files;
  // Java needs the file to be named for its class.
  if (only && !other && ext !== '' && (file.language.imports !== 'java' || only[0] === basename(file.path))) {
    draft.add(`submissions/${folder}/${sanitizeName(stem)}${parse(only[0]).ext}`, only[1]);
    return;
  }
  const subfolder = sanitizeName(basename(file.path).replaceAll('.', '-'));
  for (const [name, bytes] of files) draft.add(`submissions/${folder}/${subfolder}/${name}`, bytes);
}

/** The problem's solutions. If none is accepted, a reference solution that is not TypeScript is added as one. */
function solutionsToExport(tools: ProblemTools): readonly Solution[] {
  const { reference } = tools.problem;
  const all = listSolutions(tools.problem);
  if (all.some(mustBeAccepted) || reference?.kind !== 'program') return all;
  return [{ name: basename(reference.path), path: reference.path, expectations: [{ permitted: ['AC'] }] }, ...all];
}

/** Returns the number of submissions added. */
export function addSubmissions(draft: Draft, tools: ProblemTools): number {
  const folders: string[] = [];
  for (const solution of solutionsToExport(tools)) {
    const { name, path, language, entry } = solution;
    const folder = folderFor(solution, draft);
    try {
      if (folder === undefined) throw new UsageError(`the ${draft.format} format has no folder for its verdict`);
      addProgram(draft, tools, folder, {
        ...identifySource(tools.problem, path, tools.workspace.languages, language),
        entry,
      });
      folders.push(folder);
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof CompileError)) throw error;
      draft.notes.push(`${name} is left out: ${describeSkipReason(error).replace(/\.$/, '')}.`);
    }
  }
  if (!folders.includes('accepted')) draft.notes.push('It has no accepted submission, which the format requires.');
  return folders.length;
}
