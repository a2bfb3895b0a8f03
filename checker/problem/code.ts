/** TypeScript that Node loads in a worker thread. Only a trusted problem has any. */
export interface ModuleCode {
  readonly kind: 'module';
  readonly path: string;
}

/** A source file, an executable or a folder, which is built and run in the sandbox. */
export interface ProgramCode {
  readonly kind: 'program';
  readonly path: string;
}

/** A piece of a problem's own code. The reader decides which kind it is. */
export type Code = ModuleCode | ProgramCode;

/** Whose arguments and exit statuses a program follows. */
export type Protocol = 'icpc' | 'testlib';

export interface InputValidator {
  readonly name: string;
  readonly path: string;
  /** One that the user names gets no arguments, and may exit as in either protocol. */
  readonly protocol: Protocol | 'either';
}

export interface Dialect {
  /** A language's id. */
  readonly language?: string | undefined;
  /** The C++ standard, as in `gnu++17`. */
  readonly standard?: string | undefined;
  /** It is C or C++ for Windows, where `%I64d` is the format of a 64-bit integer. */
  readonly isForWindows?: boolean;
  /** It is Pascal in Delphi's dialect, where an `integer` has 32 bits. */
  readonly isDelphi?: boolean;
  /** It is Python that was written to run on PyPy, which is used if it is installed. */
  readonly prefersPypy?: boolean;
}
