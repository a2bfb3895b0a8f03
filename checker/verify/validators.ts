/** A problem's input validators, and the tests of them and of its checker. */
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { type Content, contentToString, readHeadText } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { KIB, MIB } from '../base/limits.js';
import { withFileErrors } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import { normalizeText } from '../base/test-file.js';
import type { InputValidator } from '../problem/code.js';
import type { TestSettings, ValidatorTest } from '../problem/tests.js';
import { addArguments } from '../program/launch.js';
import { NotInstalledError } from '../program/toolchain.js';
import { launchIn, listFolderFiles, prepareWorkingDirectory } from '../program/working-directory.js';
import { describeSkipReason } from '../run/solutions.js';
import { describeEnd } from '../sandbox/describe.js';
import { ACCEPTED } from '../tools/protocols/icpc.js';
import type { Tool } from '../tools/tool.js';
import type { AuditContext } from './audit-context.js';
import { type Audit, error, type Finding, limitFindings, warning } from './verification.js';

const OUTPUT_BYTES = 64 * MIB;

export class Validators {
  private constructor(
    private readonly context: AuditContext,
    private readonly built: readonly (readonly [InputValidator, Tool])[],
    /** Warnings about those that can't be run here. */
    readonly skipped: readonly Finding[],
  ) {}

  static async build(context: AuditContext): Promise<Validators> {
    const skipped: Finding[] = [];
    const built = await context.collect(context.tools.problem.validation.validators, async (validator) => {
      try {
        return [[validator, await context.tools.program(validator.path)] as const];
      } catch (fault) {
        if (!(fault instanceof UsageError || fault instanceof NotInstalledError)) throw fault;
        skipped.push(warning(`the validator ${basename(validator.path)} was skipped: ${describeSkipReason(fault)}`));
        return [];
      }
    });
    return new Validators(context, built, skipped);
  }

  get count(): number {
    return this.built.length;
  }

  /** The message of the first validator that rejects the input. */
  async validate(input: Content, settings: TestSettings | undefined): Promise<string | undefined> {
    const { scratch } = this.context.tools.workspace.cache;
    const given = settings?.validatorArguments ?? [];
    for (const [{ name, path, protocol }, tool] of this.built) {
      const args = Array.isArray(given)
        ? given
        : (Object.entries(given).find(([key]) => [name, basename(path)].includes(key))?.[1] ?? []);
      // The test's own arguments follow the validator's, as the format says.
      const withArgs = addArguments(tool.launch, [...args, ...(settings?.arguments ?? [])]);
      const folders = settings?.files === undefined ? [] : [tool.launch.folder, settings.files];
      const files = new Map(folders.flatMap((folder) => [...listFolderFiles(folder)]));
      const directory = folders.length > 0 ? prepareWorkingDirectory(scratch.name('run'), files) : undefined;
      const launch = directory ? launchIn(withArgs, directory) : withArgs;
      const run = await tool.queue.run({ launch, input, outputBytes: OUTPUT_BYTES });
      if (directory) discard(directory.path);
      const message = [run.stderr, run.output].map((content) => readHeadText(content, KIB).trim()).find(Boolean);
      scratch.release(run.output);
      if (run.stop !== undefined || run.signal !== 0 || run.exitStatus !== (protocol === 'icpc' ? ACCEPTED : 0))
        return `${basename(path)} ${describeEnd(run, launch.limits, OUTPUT_BYTES)}${message ? `: ${message}` : ''}`;
    }
    return undefined;
  }
}

async function runValidatorTest(
  context: AuditContext,
  validators: Validators,
  test: ValidatorTest,
): Promise<Finding[]> {
  const { name, settings, checked, isValid, isText } = test;
  // An input may be invalid for its very line ends or encoding.
  const raw = (path: string): Content => ({ path, length: withFileErrors(path, () => statSync(path)).size });
  const text = (path: string): Content => normalizeText(raw(path), context.tools.workspace.cache.scratch);
  if (checked) {
    const check = await context.getAnswerCheck();
    const loaded = { name, settings, input: text(test.input), answer: text(checked.answer) };
    const fault = await check(loaded, (isValid ? text : raw)(checked.output));
    if (isValid === (fault === undefined)) return [];
    return [error(fault === undefined ? `the check accepts ${name}` : `the check rejects ${name}: ${fault}`)];
  }
  const input = (isText ? text : raw)(test.input);
  const format = await context.tools.format();
  const fault =
    (format && (await context.tools.thread.call(format, 'validateInput', format, contentToString(input)))) ??
    (await validators.validate(input, settings));
  if (isValid === (fault === undefined)) return [];
  if (fault !== undefined) return [error(`${name} is refused: ${fault}`)];
  return [(validators.skipped.length > 0 ? warning : error)(`no validator refuses ${name}`)];
}

export async function auditValidatorTests(context: AuditContext): Promise<Audit | undefined> {
  const { tests } = context.tools.problem.validation;
  if (tests.length === 0) return undefined;
  const validators = await Validators.build(context);
  const findings = await context.collect(tests, (test) => runValidatorTest(context, validators, test));
  return {
    name: 'validators',
    scope: `on known inputs and outputs: ${tests.length}`,
    findings: limitFindings(findings),
  };
}
