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

/** The options of the ICPC default validator. */
export interface Comparison {
  readonly caseSensitive?: boolean;
  readonly spaceSensitive?: boolean;
  readonly absoluteTolerance?: number;
  readonly relativeTolerance?: number;
}

/** A module or a program that talks to the submission while it runs. */
export interface InteractorFile {
  readonly kind: 'interactor';
  readonly path: string;
  readonly arguments: readonly string[];
}

export type Check =
  | InteractorFile
  | { readonly kind: 'compare'; readonly comparison: Comparison }
  | { readonly kind: 'module'; readonly path: string }
  | { readonly kind: 'program'; readonly path: string; readonly arguments: readonly string[] };

export function titleOf({ id, names }: Problem, language = 'en'): string {
  return names[language] ?? names.en ?? Object.values(names)[0] ?? id;
}
