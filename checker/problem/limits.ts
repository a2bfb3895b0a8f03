/** The limits that a group or a single test may set for itself. */
export interface TestLimits {
  readonly timeSeconds: number;
  readonly memoryMib: number;
}

export interface Limits extends TestLimits {
  /** By language id, what the time limit of each test is multiplied by. These replace the configuration file's. */
  readonly timeFactors?: Readonly<Record<string, number>> | undefined;
  readonly outputMib?: number | undefined;
  /** With no `outputMib`, the limit is this or twice the answer's size, whichever is larger. */
  readonly minOutputMib?: number;
  /** Stderr counts towards the output limit. */
  readonly countsStderr?: boolean;
  readonly compileSeconds: number;
  readonly compileMemoryMib: number;
  /** For one call of the problem's own code: a generator, the reference or the checker. */
  readonly toolSeconds: number;
  readonly toolMemoryMib: number;
  readonly toolOutputMib?: number | undefined;
  /** The size of a submission's own files. */
  readonly codeKib?: number | undefined;
}

/** How a package relates its time limit to its submissions. */
export interface Timing {
  /** The package gives no limit, so `timeSeconds` is only a cap until `deriveTimeLimit` has run. */
  readonly isDerived: boolean;
  /** The limit is at least this times the slowest submission that must meet it. */
  readonly multiplier: number;
  /** A submission that must not meet the limit needs at least this times the limit. */
  readonly margin: number;
  /** A derived limit is a multiple of this many seconds. */
  readonly resolution: number;
}

/** What a problem's time limits are multiplied by for a submission in this language. */
export function getTimeFactor(
  { timeFactors = {} }: Limits,
  { id, time_factor = 1 }: { readonly id: string; readonly time_factor?: number | undefined },
): number {
  return (Object.hasOwn(timeFactors, id) ? timeFactors[id] : undefined) ?? time_factor;
}

export const DEFAULT_LIMITS: Limits = {
  timeSeconds: 2,
  memoryMib: 256,
  compileSeconds: 30,
  compileMemoryMib: 2048,
  toolSeconds: 20,
  toolMemoryMib: 2048,
};
