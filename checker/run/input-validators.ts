/** Runs a problem's input validators. */
import { basename } from 'node:path';
import { type Content, readHeadText } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { KIB, MIB } from '../base/limits.js';
import { discard } from '../base/scratch.js';
import type { InputValidator } from '../problem/code.js';
import type { TestSettings } from '../problem/tests.js';
import { addArguments } from '../program/launch.js';
import { NotInstalledError } from '../program/toolchain.js';
import { launchIn, listFolderFiles, prepareWorkingDirectory } from '../program/working-directory.js';
import { describeEnd } from '../sandbox/describe.js';
import { ToolBuildError } from '../tools/build-tool.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { ACCEPTED } from '../tools/protocols/icpc.js';
import type { Tool } from '../tools/tool.js';
import { describeSkipReason } from './solutions.js';

const OUTPUT_BYTES = 64 * MIB;

const VALID_STATUSES: Readonly<Record<InputValidator['protocol'], readonly number[]>> = {
  icpc: [ACCEPTED],
  testlib: [0],
  either: [0, ACCEPTED],
};

function listArguments({ name, path, protocol }: InputValidator, settings: TestSettings | undefined): string[] {
  if (protocol === 'either') return [];
  const given = settings?.validatorArguments ?? [];
  const own = Array.isArray(given)
    ? given
    : (Object.entries(given).find(([key]) => [name, basename(path)].includes(key))?.[1] ?? []);
  // The test's own arguments follow the validator's, as the format says.
  return [...own, ...(settings?.arguments ?? [])];
}

export class InputValidators {
  readonly #quickestMs = new Map<Tool, number>();

  private constructor(
    private readonly tools: ProblemTools,
    private readonly built: readonly (readonly [InputValidator, Tool])[],
    /** A message for each of those that can't be run here. */
    readonly skipped: readonly string[],
  ) {}

  /** Throws a `JudgeError` if one does not compile, unless `skipsBroken` and it is one of the problem's own. */
  static async build(tools: ProblemTools, skipsBroken = false): Promise<InputValidators> {
    const results = await Promise.all(
      tools.problem.validation.validators.map(async (validator) => {
        try {
          return [validator, await tools.program(validator.path)] as const;
        } catch (fault) {
          const isMissing = fault instanceof UsageError || fault instanceof NotInstalledError;
          const isBroken = skipsBroken && fault instanceof ToolBuildError;
          if (!(isMissing || isBroken) || validator.protocol === 'either') throw fault;
          const reason = isBroken ? 'it does not compile here, and grundy verify shows why' : describeSkipReason(fault);
          return `the validator ${basename(validator.path)} was skipped: ${reason}`;
        }
      }),
    );
    const built = results.filter((result) => typeof result !== 'string');
    return new InputValidators(
      tools,
      built,
      results.filter((result) => typeof result === 'string'),
    );
  }

  get count(): number {
    return this.built.length;
  }

  /** Changes when a verdict of theirs might. */
  get key(): string {
    return JSON.stringify(this.built.map(([validator, tool]) => [validator, tool.key]));
  }

  /** The CPU time that validating has taken at the least. */
  get startMs(): number {
    return [...this.#quickestMs.values()].reduce((a, b) => a + b, 0);
  }

  /** The message of the first validator that rejects the input. */
  async validate(
    input: Content,
    settings: TestSettings | undefined,
    signal?: AbortSignal,
  ): Promise<string | undefined> {
    const { scratch } = this.tools.workspace.cache;
    for (const [validator, tool] of this.built) {
      const withArgs = addArguments(tool.launch, listArguments(validator, settings));
      const folders = settings?.files === undefined ? [] : [tool.launch.folder, settings.files];
      const files = new Map(folders.flatMap((folder) => [...listFolderFiles(folder)]));
      const directory = folders.length > 0 ? prepareWorkingDirectory(scratch.name('run'), files) : undefined;
      const launch = directory ? launchIn(withArgs, directory) : withArgs;
      const run = await tool.queue.run({ launch, input, outputBytes: OUTPUT_BYTES }, { signal });
      this.#quickestMs.set(tool, Math.min(this.#quickestMs.get(tool) ?? Infinity, run.cpuMs));
      if (directory) discard(directory.path);
      const message = [run.stderr, run.output].map((content) => readHeadText(content, KIB).trim()).find(Boolean);
      scratch.release(run.output);
      if (run.stop !== undefined || run.signal !== 0 || !VALID_STATUSES[validator.protocol].includes(run.exitStatus)) {
        const ending = describeEnd(run, launch.limits, OUTPUT_BYTES);
        return `${basename(validator.path)} ${ending}${message ? `: ${message}` : ''}`;
      }
    }
    return undefined;
  }
}
