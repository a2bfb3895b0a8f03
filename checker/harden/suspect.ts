import type { Mutation } from '../mutate/mutation.js';
import type { LoadedTest } from '../problem/tests.js';
import type { TestResult } from '../run/result.js';
import type { Runner } from '../run/runner.js';
import type { TestGroup } from '../stress/validity.js';
import type { BatchProgram } from './batch-program.js';

/** An input that was drawn, with what is known of it so far. */
export interface Input {
  readonly bytes: Buffer;
  /** Nothing that the user wrote says that it is valid. */
  readonly isGuessed: boolean;
  /** The suspects that seem to fail it. Only an ordinary run confirms that. */
  readonly catches: Set<Suspect>;
  /** How it breaks the inferred format, if it does. */
  beyond?: string | undefined;
  /** Undefined until it has been examined. It gives null if the input is invalid. */
  approval?: Promise<Approval | null>;
  isInvalid?: boolean;
}

/** An input that is fit to be a test. */
export interface Approval {
  readonly test: LoadedTest;
  readonly group: TestGroup;
  readonly validity: 'validator' | 'format' | 'inferred';
}

/** A valid input that a suspect fails, in an ordinary run under the problem's limits. */
export interface Exposure extends Approval {
  readonly input: Input;
  readonly result: TestResult;
}

/** Gives the right output for each input, or undefined where it fails or takes too long. */
export type Answerer = (inputs: readonly Buffer[], isLate: () => boolean) => Promise<(Buffer | undefined)[]>;

/** What a solution's mutants share. A submission has one to itself. */
export interface Origin {
  /** As it is shown. */
  readonly name: string;
  /** The present tests that it can run in a batch. */
  readonly quickTests: ReadonlySet<LoadedTest>;
  /** Its CPU time on each present test. */
  readonly cpuMs: ReadonlyMap<LoadedTest, number>;
  readonly slowestMs: number;
  /** Its own outputs, if it is a solution that can run in a batch. */
  readonly answerer?: Answerer | undefined;
}

/** A program that may be wrong: a mutant, or a contestant's submission. */
export interface Suspect {
  readonly origin: Origin;
  readonly mutation?: Mutation;
  /** How likely people are to make its mistake. */
  readonly weight: number;
  readonly runner: Runner;
  /** Runs its schema with no mutant selected. */
  readonly control?: Runner | undefined;
  /** Builds it from its own source, where a schema might run it differently. */
  readonly rebuild?: (() => Promise<Runner | undefined>) | undefined;
  readonly batch?: BatchProgram | undefined;
  /** Its number in the schema that `batch` runs. */
  readonly number?: number | undefined;
  /** The present tests that it is known to pass. */
  readonly passed: Set<LoadedTest>;
  /** The name of the present test that it fails. */
  caughtBy?: string;
  /** The smallest so far. */
  exposure?: Exposure | undefined;
}

export function passesAll({ passed, origin, caughtBy }: Suspect): boolean {
  return caughtBy === undefined && passed.size === origin.cpuMs.size;
}

/** It passes every present test, and fails a valid input. */
export function isGap(suspect: Suspect): boolean {
  return suspect.exposure !== undefined && passesAll(suspect);
}

export function createInput(bytes: Buffer, isGuessed: boolean): Input {
  return { bytes, isGuessed, catches: new Set() };
}
