/** A problem's input validators, and the probes that test them and its check. */
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { KIB, MIB } from '../base/limits.js';
import { type Content, readHeadText, contentToString } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { reasonToSkip } from '../run/solutions.js';
import { ACCEPTED } from '../tools/protocols/icpc.js';
import { surrounded } from '../judge/surroundings.js';
import { withFileErrors } from '../base/paths.js';
import type { Tool } from '../tools/tool.js';
import type { InputValidator, ValidatorTest, TestSettings } from '../problem/problem.js';
import { normalizeText } from '../base/test-file.js';
import { NotInstalledError } from '../program/toolchain.js';
import { describeEnd } from '../sandbox/describe.js';
import { discard } from '../base/scratch.js';
import type { Subject } from './subject.js';
import { type Audit, error, few, type Finding, warning } from './verification.js';

const OUTPUT_BYTES = 64 * MIB;

export class Validators {
  private constructor(
    private readonly subject: Subject,
    private readonly built: readonly (readonly [InputValidator, Tool])[],
    /** About those that can't be run here. */
    readonly skipped: readonly Finding[],
  ) {}

  static async build(subject: Subject): Promise<Validators> {
    const skipped: Finding[] = [];
    const built = await subject.each(subject.code.problem.validators ?? [], async (validator) => {
      try {
        return [[validator, await subject.code.tool(validator.path)] as const];
      } catch (fault) {
        if (!(fault instanceof UsageError || fault instanceof NotInstalledError)) throw fault;
        skipped.push(
          warning(`the validator ${basename(validator.path)} was skipped: ${reasonToSkip(fault, validator.path)}`),
        );
        return [];
      }
    });
    return new Validators(subject, built, skipped);
  }

  get count(): number {
    return this.built.length;
  }

  /** What the first of them that refuses the input says. */
  async faultIn(input: Content, settings: TestSettings | undefined): Promise<string | undefined> {
    const { tools, cache } = this.subject.code.workspace;
    const given = settings?.validatorArguments ?? [];
    for (const [{ name, path, protocol }, tool] of this.built) {
      const words = Array.isArray(given)
        ? given
        : (Object.entries(given).find(([key]) => [name, basename(path)].includes(key))?.[1] ?? []);
      const folder = cache.scratch.name('run');
      // This puts the test's own arguments after the validator's, as the format says.
      const launch = surrounded({ ...tool.launch, command: [...tool.launch.command, ...words] }, settings, folder);
      const run = await tools.run(() => ({ launch, input, outputBytes: OUTPUT_BYTES }));
      if (launch.folder === folder) discard(folder);
      const said = [run.stderr, run.output].map((content) => readHeadText(content, KIB).trim()).find(Boolean);
      cache.scratch.release(run.output);
      if (run.stop !== undefined || run.signal !== 0 || run.exitStatus !== (protocol === 'icpc' ? ACCEPTED : 0))
        return `${basename(path)} ${describeEnd(run, launch.limits, OUTPUT_BYTES)}${said ? `: ${said}` : ''}`;
    }
    return undefined;
  }
}

async function probeFindings(subject: Subject, validators: Validators, probe: ValidatorTest): Promise<Finding[]> {
  const { name, settings, checked, isValid, isText } = probe;
  // An input may be invalid for its very line ends or encoding.
  const raw = (path: string): Content => ({ path, length: withFileErrors(path, () => statSync(path)).size });
  const text = (path: string): Content => normalizeText(raw(path), subject.code.workspace.cache.scratch);
  if (checked) {
    const check = await subject.answerCheck();
    const test = { name, settings, input: text(probe.input), answer: text(checked.answer) };
    const fault = await check(test, (isValid ? text : raw)(checked.output));
    if (isValid === (fault === undefined)) return [];
    return [error(fault === undefined ? `the check accepts ${name}` : `the check rejects ${name}: ${fault}`)];
  }
  const input = (isText ? text : raw)(probe.input);
  const format = await subject.code.format();
  const fault =
    (format && (await subject.code.thread.call(format, 'faultInInput', format, contentToString(input)))) ??
    (await validators.faultIn(input, settings));
  if (isValid === (fault === undefined)) return [];
  if (fault !== undefined) return [error(`${name} is refused: ${fault}`)];
  return [(validators.skipped.length > 0 ? warning : error)(`no validator refuses ${name}`)];
}

export async function auditProbes(subject: Subject): Promise<Audit | undefined> {
  const { probes = [] } = subject.code.problem;
  if (probes.length === 0) return undefined;
  const validators = await Validators.build(subject);
  const findings = await subject.each(probes, (probe) => probeFindings(subject, validators, probe));
  return { name: 'validators', scope: `on known inputs and outputs: ${probes.length}`, findings: few(findings) };
}
