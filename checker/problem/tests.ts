import type { Content } from '../base/content.js';
import type { Comparison } from './check.js';
import type { Code } from './code.js';
import type { Limits, TestLimits } from './limits.js';
import type { TestScoring } from './scoring.js';

/** Where a problem's tests come from. `resolveTestSet` turns this into the tests themselves. */
export interface TestSources {
  /** The tests on disk, in order. */
  readonly stored: readonly StoredTest[];
  /** The tests that a package's script makes. They take their places among the stored ones. */
  readonly scripted: readonly ScriptedTest[];
  /** Their tests follow the others. */
  readonly generators: readonly GeneratorFile[];
  /** The files that the script's generators find in their working directory. */
  readonly resources?: readonly string[];
  /** Messages about the tests that the format says to ignore. */
  readonly ignored?: readonly string[];
  /** If secret tests are missing, a message that says so. Only the samples can then be judged. */
  readonly incomplete?: string | undefined;
}

export interface TestNotes {
  /** The mistake that the test is aimed at. A contestant who fails it may see this. */
  readonly catches?: string | undefined;
  /** For the jury only. */
  readonly description?: string | undefined;
}

export interface StoredTest extends TestNotes {
  readonly name: string;
  readonly isSample: boolean;
  readonly input: string;
  /** Undefined if the reference is to compute it. */
  readonly answer: string | undefined;
  readonly settings?: TestSettings | undefined;
  readonly hashes?: { readonly input: HashedFile; readonly answer: HashedFile } | undefined;
}

/** An input or an answer whose hash the problem publishes. */
export interface HashedFile {
  readonly sha256: string;
  /** The file that gives the hash. */
  readonly listedIn: string;
  /** Where the problem's own tools write it. If that has the right hash, nothing need be generated. */
  readonly copy: string;
}

/** What a problem sets for one test. */
export interface TestSettings {
  /** For the submission. */
  readonly arguments?: readonly string[] | undefined;
  /** A folder of files that the submission finds in its working directory. */
  readonly files?: string | undefined;
  /** These two replace the check's own. */
  readonly checkArguments?: readonly string[];
  readonly comparison?: Comparison;
  /** For all input validators, or for each by its name. */
  readonly validatorArguments?: string[] | Readonly<Record<string, readonly string[]>>;
  /** These two replace those of the test's groups. */
  readonly limits?: Partial<TestLimits> | undefined;
  readonly scoring?: TestScoring | undefined;
}

/** A test whose input is what a generator prints, or a file that it writes. */
export interface ScriptedTest extends Omit<StoredTest, 'input'> {
  /** Its place among all the tests, from 1. */
  readonly number: number;
  readonly generator: string;
  readonly arguments: readonly string[];
  readonly file: string | undefined;
}

export type GeneratorFile = Code & {
  /** What its tests' names start with. */
  readonly name: string;
  /** A program is run with each seed from 1 to this. A module lists its own tests. */
  readonly seeds: number;
  /** A program that has these makes one test for each, and takes no seed. */
  readonly calls?: readonly GeneratorCall[];
};

export interface GeneratorCall {
  /** That of its test, after the generator's. */
  readonly name: string;
  readonly arguments: readonly string[];
}

export interface Sample extends Pick<StoredTest, 'name' | 'input' | 'answer'> {
  /** The input is a log, with `<` before the judge's lines and `>` before the program's. */
  readonly isDialogue?: boolean;
}

/** A test of the validators themselves: an input, or an output for it, that is known to be valid or invalid. */
export interface ValidatorTest extends Pick<StoredTest, 'name' | 'input' | 'settings'> {
  readonly checked?: { readonly output: string; readonly answer: string } | undefined;
  readonly isValid: boolean;
  /** Its line endings come from the system that packed it, and are not part of the test. */
  readonly isText?: boolean;
}

/** A test of a test set: its files exist, and its groups and limits are known. */
export interface Test extends StoredTest {
  readonly answer: string;
  /** Tests with equal limits share this object. */
  readonly limits: Limits;
  /** The groups that it is a direct member of. */
  readonly groups: readonly string[];
  /** Undefined in a pass-fail problem. */
  readonly scoring: TestScoring | undefined;
  /** The file that generated it, unless it is stored. */
  readonly generator?: string | undefined;
}

/** A test that is ready to run: one of the test set, or an input that was just drawn. */
export interface LoadedTest {
  readonly name: string;
  readonly input: Content;
  readonly answer: Content;
  readonly settings?: TestSettings | undefined;
  /** The default is the problem's. */
  readonly limits?: Limits;
  readonly scoring?: TestScoring | undefined;
}
