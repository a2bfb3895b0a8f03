import type { Solution } from './expectation.js';
import type { Group, TestScoring } from './scoring.js';

/** The one model that every reader of a problem yields. It is plain data, and its paths are absolute. */
export interface Problem {
  readonly id: string;
  /** Its title, by language code. */
  readonly names: Readonly<Record<string, string>>;
  readonly folder: string;
  readonly limits: Limits;
  /** The tests that lie on disk, in order. Generated ones follow them. */
  readonly stored: readonly StoredTest[];
  readonly generators: readonly GeneratorFile[];
  /** The module that holds the input format. */
  readonly format?: string | undefined;
  readonly reference?: string | undefined;
  readonly check: Check;
  readonly fileIo?: FileIo | undefined;
  /** The module that answers small inputs by exhaustive search. */
  readonly rules?: string | undefined;
  /** The module that holds the board for `grundy play`. */
  readonly board?: string | undefined;
  /** The programs that say whether an input is valid. */
  readonly validators?: readonly InputValidator[];
  /** It is a package or came in an archive, so none of its code may enter Node. */
  readonly isForeign?: boolean;
  readonly timing?: Timing | undefined;
  /** The tests that a package's generators must make, among the stored ones. */
  readonly scripted?: readonly ScriptedTest[];
  /** What to show of the samples, where that is not their inputs and answers. */
  readonly samples?: readonly Sample[];
  /** The statements and editorials, where they are not found by their names. */
  readonly texts?: Readonly<Record<'statement' | 'solution', readonly TextFile[]>>;
  /** The most runs that the check may ask for on one test, in a multi-pass problem. */
  readonly passes?: number | undefined;
  readonly scoring?: Group | undefined;
  /** The values for `{{name}}` in its programs, submissions and statements. */
  readonly constants?: Readonly<Record<string, string>>;
  /** The folders of files that are added to a submission, by language id or `default`. */
  readonly included?: Readonly<Record<string, string>>;
  /** The ids of the only languages that it may be solved in. */
  readonly languages?: readonly string[] | undefined;
  /** A submission may write in its working folder. */
  readonly writesFiles?: boolean;
  readonly probes?: readonly ValidatorTest[];
  /** Its own submissions, where the reader has listed them. */
  readonly examples?: readonly Solution[];
  /** Sentences about the tests that its format says to pass over. */
  readonly ignored?: readonly string[];
  /** Why only its samples can be judged: its secret tests are not all there. */
  readonly incomplete?: string | undefined;
  /** Its check runs in a folder that holds the submission's files. */
  readonly showsSubmission?: boolean;
  /** How to build those of its sources whose extension does not tell all, by their paths. */
  readonly dialects?: Readonly<Record<string, Dialect>>;
  /** The files that its generators find in their working folder. */
  readonly resources?: readonly string[];
}

export interface Dialect {
  /** A language's id. */
  readonly language?: string | undefined;
  /** The C++ standard, as in `gnu++17`. */
  readonly standard?: string | undefined;
  /** It is C or C++ for Windows, where `%I64d` is the format of a 64-bit integer. */
  readonly isForWindows?: boolean;
}

/** The files that a submission reads and writes, in place of the standard streams. */
export interface FileIo {
  readonly input: string | undefined;
  readonly output: string | undefined;
}

export interface Limits {
  readonly timeSeconds: number;
  readonly memoryMib: number;
  readonly outputMib?: number | undefined;
  readonly compileSeconds: number;
  readonly compileMemoryMib: number;
  /** For one call of the problem's own code: a generator, the reference or the check. */
  readonly toolSeconds: number;
  readonly toolMemoryMib: number;
  readonly toolOutputMib?: number | undefined;
  /** The size of a submission's own files. */
  readonly codeKib?: number | undefined;
  /** Stderr counts towards the output limit. */
  readonly countsStderr?: boolean;
}

/** How a package relates its time limit to its submissions. */
export interface Timing {
  /** It gives no limit, so `timeSeconds` is only a cap until `timed` has derived one. */
  readonly isDerived: boolean;
  /** The limit is at least this times the slowest submission that must meet it. */
  readonly multiplier: number;
  /** A submission that must not meet it needs at least this times the limit. */
  readonly margin: number;
  /** A derived limit is a multiple of these seconds. */
  readonly resolution: number;
}

export const DEFAULT_LIMITS: Limits = {
  timeSeconds: 2,
  memoryMib: 256,
  compileSeconds: 30,
  compileMemoryMib: 2048,
  toolSeconds: 20,
  toolMemoryMib: 2048,
};

export interface StoredTest {
  readonly name: string;
  readonly isSample: boolean;
  readonly input: string;
  /** Missing where the reference is to compute it. */
  readonly answer: string | undefined;
  readonly settings?: TestSettings | undefined;
}

/** What a package sets for one test. */
export interface TestSettings {
  /** For the submission. */
  readonly arguments?: readonly string[] | undefined;
  /** A folder of files that the submission finds in its working folder. */
  readonly files?: string | undefined;
  /** These two take the place of the check's own. */
  readonly checkArguments?: readonly string[];
  readonly comparison?: Comparison;
  /** For all input validators, or by their names. */
  readonly validatorArguments?: string[] | Readonly<Record<string, readonly string[]>>;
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

export interface Sample extends Pick<StoredTest, 'name' | 'input' | 'answer'> {
  /** The input is a log, with `<` before the judge's lines and `>` before the program's. */
  readonly isDialogue?: boolean;
}

export interface TextFile {
  readonly language: string;
  readonly kind: 'markdown' | 'latex' | 'html' | 'pdf';
  readonly path: string;
}

/** A test of the validators themselves: an input, or an output for it, that is known to be valid or not. */
export interface ValidatorTest extends Pick<StoredTest, 'name' | 'input' | 'settings'> {
  readonly checked?: { readonly output: string; readonly answer: string } | undefined;
  readonly isValid: boolean;
  /** Its line ends are those of the system that packed it, and no part of the test. */
  readonly isText?: boolean;
}

/** A test whose files are all there. */
export interface Test extends StoredTest {
  readonly answer: string;
  /** The file that made it, unless it is stored. */
  readonly generator?: string;
  /** The mistake that an edge case is aimed at. */
  readonly catches?: string | undefined;
}

export interface GeneratorFile {
  /** What its tests' names start with. */
  readonly name: string;
  readonly path: string;
  /** A program is run with each seed from 1 to this. A module lists its own tests. */
  readonly seeds: number;
}

/** The options of the ICPC default validator, and one of Grundy's. */
export interface Comparison {
  readonly caseSensitive?: boolean;
  readonly spaceSensitive?: boolean;
  readonly absoluteTolerance?: number;
  readonly relativeTolerance?: number;
  /** Even where case counts, the words yes and no may be in any. */
  readonly yesNoInAnyCase?: boolean;
}

/** Where nobody has set a rule. Judges differ on "YES" for "Yes", but "hello" for "HELLO" is a wrong answer. */
export const PLAIN_COMPARISON: Comparison = { caseSensitive: true, yesNoInAnyCase: true };

/** Whose arguments and exit statuses a program has. */
export type Protocol = 'icpc' | 'testlib';

export interface InputValidator {
  readonly name: string;
  readonly path: string;
  readonly protocol: Protocol;
}

/** Its path is a file, or a folder of files. */
export interface CheckerProgram {
  readonly kind: 'program';
  readonly path: string;
  readonly arguments: readonly string[];
  readonly protocol: Protocol;
  /** The files that it finds in its working folder. */
  readonly resources?: readonly string[] | undefined;
}

/** A module or a program that talks to the submission while it runs. */
export interface InteractorFile {
  readonly kind: 'interactor';
  readonly path: string;
  readonly arguments: readonly string[];
  readonly protocol: Protocol;
  readonly resources?: readonly string[] | undefined;
  /** It reads what a testlib interactor wrote for it. */
  readonly checker?: CheckerProgram | undefined;
}

export type Check =
  | InteractorFile
  | { readonly kind: 'compare'; readonly comparison: Comparison }
  | { readonly kind: 'module'; readonly path: string }
  | CheckerProgram;

export function titleOf({ id, names }: Problem, language = 'en'): string {
  return names[language] ?? names.en ?? Object.values(names)[0] ?? id;
}
