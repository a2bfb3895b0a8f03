/** Exports the input format, the checker and the interactor as programs that run without Grundy. */
import { basename } from 'node:path';
import { readUserFile } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { extensionOf } from '../base/paths.js';
import type { InputValidator } from '../problem/code.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { bundleModule, type Role } from './bundle-module.js';
import { type Draft, EXECUTABLE_MODE, sanitizeName } from './draft.js';
import { type Files, type ScriptedProgram, selfBuildingFiles, toScriptedProgram } from './programs.js';
import { buildScript, plainScript, testlibScript, testlibValidatorScript } from './scripts.js';

/** What the input validator that is made from input.ts is called. */
export const FORMAT_VALIDATOR = 'format';
/** Input validators that the judge interprets: Checktestdata's and VIVA's. */
const GRAMMAR_EXTENSIONS = ['ctd', 'viva'];

function withScripts(programs: readonly ScriptedProgram[], run: string): Files {
  const files = new Map(programs.flatMap((program) => [...program.files]));
  for (const [name, bytes] of programs.flatMap((program) => [...program.files]))
    if (!files.get(name)?.equals(bytes)) throw new UsageError(`the check and the interactor have different ${name}`);
  const build = buildScript(programs.flatMap((program) => program.build));
  return files.set('build', Buffer.from(build)).set('run', Buffer.from(run));
}

function withPlainScripts(program: ScriptedProgram): Files {
  return withScripts([program], plainScript(program.command));
}

async function moduleFiles(tools: ProblemTools, role: Role, path: string): Promise<Files> {
  return withPlainScripts(await bundleModule(tools, role, path));
}

/** Builds the validator first, so that no package contains one that does not compile. */
async function icpcFiles(tools: ProblemTools, path: string): Promise<Files> {
  await tools.program(path);
  return selfBuildingFiles(tools, path) ?? withPlainScripts(toScriptedProgram(tools, path, 'validator'));
}

async function testlibProgram(tools: ProblemTools, path: string, role: string): Promise<ScriptedProgram> {
  await tools.program(path);
  return toScriptedProgram(tools, path, role);
}

async function inputValidatorFiles(tools: ProblemTools, { path, protocol }: InputValidator): Promise<Files> {
  if (protocol === 'icpc') return icpcFiles(tools, path);
  const validator = await testlibProgram(tools, path, 'validator');
  return withScripts([validator], testlibValidatorScript(validator.command));
}

/** One program that does the work of the interactor and the checker. Undefined if outputs are only compared. */
async function outputValidatorFiles(tools: ProblemTools): Promise<Files | undefined> {
  const { io, check } = tools.problem;
  const [first] = listJudgingCode(tools.problem);
  const isInteractive = io.kind === 'interactive';
  if (!first) return undefined;
  if (first.kind === 'module') return moduleFiles(tools, isInteractive ? 'interact' : 'check', first.path);
  if (first.protocol === 'icpc') return icpcFiles(tools, first.path);
  const interactor = isInteractive ? await testlibProgram(tools, first.path, 'interactor') : undefined;
  const checker = check.kind === 'program' ? await testlibProgram(tools, check.path, 'checker') : undefined;
  const run = testlibScript(interactor?.command, checker?.command, tools.problem.scoring !== undefined);
  return withScripts([interactor ?? [], checker ?? []].flat(), run);
}

/** The arguments of the program that `outputValidatorFiles` makes. */
export function getValidatorArguments(problem: Problem): readonly string[] {
  const [first] = listJudgingCode(problem);
  return first?.kind === 'program' ? first.arguments : [];
}

function addFolder(draft: Draft, folder: string, files: Files): void {
  for (const [name, bytes] of files)
    draft.add(
      `${folder}/${name}`,
      bytes,
      ['build', 'run'].includes(name) || bytes.toString('latin1', 0, 2) === '#!' ? EXECUTABLE_MODE : undefined,
    );
}

function isGrammar({ path }: InputValidator): boolean {
  return GRAMMAR_EXTENSIONS.includes(extensionOf(path));
}

/** The name of its file or folder in the package. */
export function nameInputValidator(validator: InputValidator): string {
  return sanitizeName(isGrammar(validator) ? basename(validator.path) : validator.name);
}

export async function addValidators(draft: Draft, tools: ProblemTools): Promise<void> {
  const { format } = tools.problem.modules;
  const { validators } = tools.problem.validation;
  if (format !== undefined)
    addFolder(draft, `input_validators/${FORMAT_VALIDATOR}`, await moduleFiles(tools, 'validate', format));
  for (const validator of validators) {
    const target = `input_validators/${nameInputValidator(validator)}`;
    if (isGrammar(validator)) draft.add(target, readUserFile(validator.path));
    else addFolder(draft, target, await inputValidatorFiles(tools, validator));
  }
  if (format === undefined && validators.length === 0)
    draft.notes.push('It has no input validator, which the format requires. An input.ts would become one.');
  const files = await outputValidatorFiles(tools);
  const folder = draft.format === 'legacy' ? 'output_validators/validator' : 'output_validator';
  if (files) addFolder(draft, folder, files);
}
