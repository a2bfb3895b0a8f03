import { basename, parse } from 'node:path';
import { UsageError } from '../base/errors.js';
import { reasonToSkip } from '../run/solutions.js';
import { buildOptionsOf } from '../run/build-submission.js';
import { identifySource } from '../tools/dialect.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Solution, type PackageVerdict, PACKAGE_VERDICTS, mustBeAccepted } from '../problem/expectation.js';
import { readSolutions, listFolderExpectations } from '../readers/icpc/solutions.js';
import { assemble } from '../program/assemble.js';
import { CompileError } from '../program/compile.js';
import { EXECUTABLE } from '../program/language.js';
import type { SourceFile } from '../program/source-file.js';
import { allowedName, type Draft } from './draft.js';
import { filesOf } from './programs.js';

function isAmong(
  kinds: readonly PackageVerdict[] = PACKAGE_VERDICTS,
  wider: readonly PackageVerdict[] = PACKAGE_VERDICTS,
): boolean {
  return kinds.every((kind) => wider.includes(kind));
}

/** The first of the format's folders whose promise follows from the submission's own. */
function folderFor({ expectations }: Solution, { format }: Draft): string | undefined {
  const whole = expectations.filter(({ scope }) => scope === undefined);
  const [folder] =
    listFolderExpectations(format === 'legacy').find(
      ([, { permitted, required }]) =>
        whole.some((own) => isAmong(own.permitted, permitted)) && whole.some((own) => isAmong(own.required, required)),
    ) ?? [];
  return folder;
}

function addProgram(draft: Draft, code: ProblemTools, folder: string, file: SourceFile): void {
  if (file.language.id === EXECUTABLE) throw new UsageError('it is an executable');
  const files = filesOf(assemble(file, buildOptionsOf(code, file)), file.language);
  const { name: stem, ext } = parse(file.path);
  const [only, other] = files;
  // Java needs the file to be named for its class.
  if (only && !other && ext !== '' && (file.language.imports !== 'java' || only[0] === basename(file.path))) {
    draft.add(`submissions/${folder}/${allowedName(stem)}${parse(only[0]).ext}`, only[1]);
    return;
  }
  const home = allowedName(basename(file.path).replaceAll('.', '-'));
  for (const [name, bytes] of files) draft.add(`submissions/${folder}/${home}/${name}`, bytes);
}

/** A reference in another language than TypeScript is a submission too, which a problem with none needs. */
function examplesOf(code: ProblemTools): readonly Solution[] {
  const { examples, folder, reference } = code.problem;
  const all = examples ?? readSolutions(folder);
  if (all.some(mustBeAccepted) || reference === undefined || code.isModule(reference)) return all;
  return [{ name: basename(reference), path: reference, expectations: [{ permitted: ['AC'] }] }, ...all];
}

/** Returns how many there are. */
export function addSubmissions(draft: Draft, code: ProblemTools): number {
  const folders: string[] = [];
  for (const example of examplesOf(code)) {
    const { name, path, language, entry } = example;
    const folder = folderFor(example, draft);
    try {
      if (folder === undefined) throw new UsageError(`the ${draft.format} format has no folder for its verdict`);
      addProgram(draft, code, folder, {
        ...identifySource(code.problem, path, code.workspace.languages, language),
        entry,
      });
      folders.push(folder);
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof CompileError)) throw error;
      draft.notes.push(`${name} is left out: ${reasonToSkip(error, path).replace(/\.$/, '')}.`);
    }
  }
  if (!folders.includes('accepted')) draft.notes.push('It has no accepted submission, which the format requires.');
  return folders.length;
}
