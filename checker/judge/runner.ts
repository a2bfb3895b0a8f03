import { KIB, MIB } from '../bounds.js';
import { type Content, previewOf } from '../content.js';
import { JudgeError } from '../errors.js';
import type { Limits } from '../problem/problem.js';
import { launchOf, type Program } from '../program/launch.js';
import type { Job, Launch, Run, RunLimits } from '../sandbox/run.js';
import type { Workspace } from '../workspace.js';
import type { Case, OutputCheck } from './check.js';
import type { TestResult } from './result.js';
import { type Failure, failureOf } from './verdict.js';

const THREADS = 64;
const LEAST_OUTPUT_LIMIT = 8 * MIB;
/** A run that passes its time limit by no more than this share may have been slowed by its neighbours. */
const GRACE = 0.1;

export function runLimitsOf({ timeSeconds, memoryMib }: Limits): RunLimits {
  const cpuMs = Math.ceil(1000 * timeSeconds - 1e-6);
  return { cpuMs, wallMs: 2 * cpuMs + 1000, memoryKb: Math.ceil(KIB * memoryMib), threads: THREADS, diskBytes: 0 };
}

/** Runs one built submission on cases, and gives each its verdict. */
export class Runner {
  readonly #limits: RunLimits;
  readonly #launch: Launch;
  readonly #outputBytes: number | undefined;
  readonly #outOfMemory: RegExp | undefined;

  constructor(
    private readonly workspace: Workspace,
    program: Program,
    limits: Limits,
    private readonly check: OutputCheck,
  ) {
    this.#limits = runLimitsOf(limits);
    this.#launch = launchOf(
      program,
      { ...this.#limits, cpuMs: Math.ceil((1 + GRACE) * this.#limits.cpuMs) },
      workspace.hidden,
    );
    this.#outputBytes = limits.outputMib && Math.ceil(MIB * limits.outputMib);
    const { out_of_memory } = program.language;
    this.#outOfMemory = out_of_memory === undefined ? undefined : new RegExp(out_of_memory);
  }

  /** `load` is called only when the case's turn comes, so that a long queue holds no inputs. */
  async judge(load: () => Case): Promise<TestResult> {
    const { submissions, cache } = this.workspace;
    let loaded: Case | undefined;
    const caseOf = (): Case => (loaded ??= load());
    let run = await submissions.run(() => this.#jobFor(caseOf()));
    const test = caseOf();
    if (this.#deservesAnotherRun(run)) {
      cache.scratch.release(run.output);
      run = await submissions.runAlone(() => this.#jobFor(test));
    }
    const result = resultOf(test, run, this.#failureOf(test, run) ?? (await this.#checked(test, run.output)));
    cache.scratch.release(run.output);
    return result;
  }

  #outputLimit({ answer }: Case): number {
    return this.#outputBytes ?? Math.max(LEAST_OUTPUT_LIMIT, 2 * answer.length);
  }

  #jobFor(test: Case): Job {
    return { launch: this.#launch, input: test.input, outputBytes: this.#outputLimit(test) };
  }

  #deservesAnotherRun({ stop, cpuMs, wallMs }: Run): boolean {
    const jobs = this.workspace.submissions.size;
    // With more jobs than free cores, a run can meet the wall limit while it waits for its turn.
    if (stop === 'wall') return jobs > 1 && 2 * jobs * cpuMs > wallMs;
    return stop === undefined && cpuMs > this.#limits.cpuMs && cpuMs <= this.#launch.limits.cpuMs;
  }

  #failureOf(test: Case, run: Run): Failure | undefined {
    const outOfMemory = run.stderr.length > 0 && this.#outOfMemory?.test(run.stderr.toString()) === true;
    return failureOf({ ...run, outOfMemory }, this.#limits, this.#outputLimit(test));
  }

  async #checked(test: Case, output: Content): Promise<Failure | undefined> {
    try {
      const message = await this.check(test, output);
      return message === undefined ? undefined : { verdict: 'WA', message };
    } catch (error) {
      if (error instanceof JudgeError) return { verdict: 'JE', message: error.message };
      throw error;
    }
  }
}

function resultOf(test: Case, run: Run, failure: Failure | undefined): TestResult {
  return {
    name: test.name,
    verdict: failure?.verdict ?? 'AC',
    cpuMs: Math.ceil(run.cpuMs),
    wallMs: Math.ceil(run.wallMs),
    memoryKb: run.memoryKb,
    message: failure?.message ?? '',
    ...(run.stderr.length > 0 && { stderr: failure ? run.stderr.toString() : previewOf(run.stderr) }),
    ...(failure && { input: previewOf(test.input), expected: previewOf(test.answer), got: previewOf(run.output) }),
  };
}
