import type { ProblemHeaders } from '../program/find-imports.js';
import type { Check, CheckerProgram, Io } from './check.js';
import type { Code, Dialect, InputValidator, ModuleCode } from './code.js';
import type { Solution } from './expectation.js';
import type { Limits, TestLimits, Timing } from './limits.js';
import type { Group } from './scoring.js';
import type { Sample, TestSources, ValidatorTest } from './tests.js';

/** The one model that every reader yields. It is plain data, and its paths are absolute. */
export interface Problem {
  readonly id: string;
  /** Its title, by language code. */
  readonly names: Readonly<Record<string, string>>;
  readonly folder: string;
  readonly origin: Origin;
  /** How a submission runs. */
  readonly io: Io;
  /** How its output is checked. */
  readonly check: Check;
  readonly limits: Limits;
  /** The user's limits, which also replace those of single groups and tests. */
  readonly forcedLimits?: Partial<TestLimits> | undefined;
  readonly timing?: Timing | undefined;
  readonly tests: TestSources;
  /** The tree of groups. A pass-fail problem has none. */
  readonly scoring?: Group | undefined;
  /** The solution that the problem names as the source of its answers. */
  readonly reference?: Code | undefined;
  /** A package's own submissions. Those of other problems are listed on demand, by `listSolutions`. */
  readonly solutions?: readonly Solution[];
  readonly modules: Modules;
  readonly build: BuildSettings;
  readonly statements: Statements;
  readonly validation: Validation;
}

export interface Origin {
  /** `none` is for a stress test of loose files, which has no problem folder. */
  readonly format: 'grundy' | 'icpc' | 'polygon' | 'hydro' | 'lemon' | 'library-checker' | 'plain' | 'none';
  /** False for a package and for anything from an archive: none of its code may run outside the sandbox. */
  readonly isTrusted: boolean;
  /** It is an ICPC package in the legacy version of the format. */
  readonly isLegacy?: boolean;
}

/** The paths of a Grundy folder's optional TypeScript. */
export interface Modules {
  /** The input format. */
  readonly format?: string | undefined;
  /** Answers small inputs by exhaustive search. */
  readonly rules?: string | undefined;
  /** The board for `grundy play`. */
  readonly board?: string | undefined;
}

export interface BuildSettings {
  /** The ids of the only languages that the problem may be solved in. */
  readonly languages?: readonly string[] | undefined;
  /** The folders of files that are added to a submission, by language id or `default`. */
  readonly included?: Readonly<Record<string, string>>;
  /** The values for `{{name}}` in the problem's programs, submissions and statements. */
  readonly constants?: Readonly<Record<string, string>>;
  /** By language id, the standard of C or C++ that submissions are compiled with, as in `c++14`. */
  readonly standards?: Readonly<Record<string, string>>;
  /** How to build the sources whose extension does not say enough, by path. */
  readonly dialects?: Readonly<Record<string, Dialect>>;
  /** For the problem's own programs and submissions. */
  readonly headers?: ProblemHeaders;
  /** A C++ submission that has no `main` is built with these: the source that calls it, and then headers. */
  readonly grader?: readonly string[] | undefined;
}

export interface Statements {
  /** The statements and editorials, if they are not to be found by their names. */
  readonly files?: Readonly<Record<'statement' | 'solution', readonly TextFile[]>>;
  /** The samples to show, if they differ from the sample tests. */
  readonly samples?: readonly Sample[];
}

export interface TextFile {
  readonly language: string;
  readonly kind: 'markdown' | 'latex' | 'html' | 'pdf' | 'text';
  readonly path: string;
  /** Its Markdown, if the reader had to work that out from the file. */
  readonly text?: string;
}

/** What `verify` runs. `stress` and the shrinker run the validators too. */
export interface Validation {
  readonly validators: readonly InputValidator[];
  readonly tests: readonly ValidatorTest[];
}

/** The parts that a problem need not have, for a reader to start from. */
export const EMPTY_PARTS = {
  names: {},
  modules: {},
  build: {},
  statements: {},
  validation: { validators: [], tests: [] },
} as const satisfies Partial<Problem>;

/** Whether the problem follows another judge's package format, with that format's layout and conventions. */
export function isPackage({ origin }: Problem): boolean {
  return ['icpc', 'polygon', 'hydro', 'library-checker'].includes(origin.format);
}

/** The interactor and the checker, whichever the problem has. */
export function listJudgingCode({ io, check }: Problem): (ModuleCode | CheckerProgram)[] {
  return [...(io.kind === 'interactive' ? [io.interactor] : []), ...('path' in check ? [check] : [])];
}

export function getTitle({ id, names }: Problem, language = 'en'): string {
  return names[language] ?? names.en ?? Object.values(names)[0] ?? id;
}
