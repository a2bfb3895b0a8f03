/** The format, the check and the interactor as programs that need no Grundy. */
import { basename } from 'node:path';
import { readUserFile } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { extensionOf } from '../base/paths.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Check, InputValidator } from '../problem/problem.js';
import { bundled, type Role } from './bundled.js';
import { allowedName, type Draft } from './draft.js';
import { type Files, scripted, type Scripted, selfBuilding } from './programs.js';
import { buildScript, plainScript, testlibScript, testlibValidatorScript } from './scripts.js';

const RUNNABLE = 0o755;
/** Input validators that the judge interprets: Checktestdata's and VIVA's. */
const GRAMMARS = ['ctd', 'viva'];

function withScripts(programs: readonly Scripted[], run: string): Files {
  const files = new Map(programs.flatMap((program) => [...program.files]));
  for (const [name, bytes] of programs.flatMap((program) => [...program.files]))
    if (!files.get(name)?.equals(bytes)) throw new UsageError(`the check and the interactor have different ${name}`);
  const build = buildScript(programs.flatMap((program) => program.build));
  return files.set('build', Buffer.from(build)).set('run', Buffer.from(run));
}

function asItIs(program: Scripted): Files {
  return withScripts([program], plainScript(program.command));
}

async function moduleFiles(code: ProblemTools, role: Role, path: string): Promise<Files> {
  return asItIs(await bundled(code, role, path));
}

/** It is built here first, so that no package has a validator that can't be. */
async function icpcFiles(code: ProblemTools, path: string): Promise<Files> {
  await code.tool(path);
  return selfBuilding(code, path) ?? asItIs(scripted(code, path, 'validator'));
}

async function testlibProgram(code: ProblemTools, path: string, role: string): Promise<Scripted> {
  await code.tool(path);
  return scripted(code, path, role);
}

async function inputValidatorFiles(code: ProblemTools, { path, protocol }: InputValidator): Promise<Files> {
  if (protocol === 'icpc') return icpcFiles(code, path);
  const validator = await testlibProgram(code, path, 'validator');
  return withScripts([validator], testlibValidatorScript(validator.command));
}

async function outputValidatorFiles(code: ProblemTools, check: Exclude<Check, { kind: 'compare' }>): Promise<Files> {
  if (check.kind === 'module') return moduleFiles(code, 'check', check.path);
  const isInteractor = check.kind === 'interactor';
  if (isInteractor && code.isModule(check.path)) return moduleFiles(code, 'interact', check.path);
  if (check.protocol === 'icpc') return icpcFiles(code, check.path);
  const checkerFile = isInteractor ? check.checker : check;
  const interactor = isInteractor ? await testlibProgram(code, check.path, 'interactor') : undefined;
  const checker = checkerFile && (await testlibProgram(code, checkerFile.path, 'checker'));
  return withScripts([interactor ?? [], checker ?? []].flat(), testlibScript(interactor?.command, checker?.command));
}

function addFolder(draft: Draft, folder: string, files: Files): void {
  for (const [name, bytes] of files)
    draft.add(
      `${folder}/${name}`,
      bytes,
      ['build', 'run'].includes(name) || bytes.toString('latin1', 0, 2) === '#!' ? RUNNABLE : undefined,
    );
}

export async function addValidators(draft: Draft, code: ProblemTools): Promise<void> {
  const { format, validators = [], check, stored } = code.problem;
  if (format !== undefined) addFolder(draft, 'input_validators/format', await moduleFiles(code, 'validate', format));
  for (const validator of validators) {
    const { name, path } = validator;
    if (GRAMMARS.includes(extensionOf(path)))
      draft.add(`input_validators/${allowedName(basename(path))}`, readUserFile(path));
    else addFolder(draft, `input_validators/${allowedName(name)}`, await inputValidatorFiles(code, validator));
  }
  if (format === undefined && validators.length === 0)
    draft.notes.push('It has no input validator, which the format requires. An input.ts would become one.');
  if (stored.some(({ settings }) => Object.values(settings?.validatorArguments ?? []).flat().length > 0))
    draft.notes.push('The arguments that its tests have for the input validators are left out.');
  if (check.kind === 'compare') return;
  const folder = draft.format === 'legacy' ? 'output_validators/validator' : 'output_validator';
  addFolder(draft, folder, await outputValidatorFiles(code, check));
}
