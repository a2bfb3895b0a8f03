import { UsageError } from './errors.js';

export const KIB = 1024;
export const MIB = 1024 * KIB;

/** Grundy's hard limits. docs/judging.md and docs/packages.md state each of these. */
export const MAX = {
  sourceBytes: MIB,
  siblingFiles: 1000,
  siblingBytes: 16 * MIB,
  programBytes: 256 * MIB,
  packageBytes: 8192 * MIB,
  packageFiles: 250_000,
  groups: 1000,
  xmlBytes: 8 * MIB,
  nesting: 32,
  executableBytes: 256 * MIB,
  testBytes: 1024 * MIB,
  shrunkBytes: 16 * MIB,
  tests: 100_000,
  folderDepth: 16,
  yamlBytes: 64 * KIB,
  submissions: 10_000,
  baselineBytes: 256 * MIB,
  taskBytes: 32 * MIB,
  timeSeconds: 600,
  timeFactor: 100,
  memoryMib: 65_536,
  jobs: 256,
} as const;

export function requireWithin(what: string, value: number, max: number, unit: string): number {
  if (!(value > 0 && value <= max))
    throw new UsageError(`${what} must be above 0 and at most ${max} ${unit}, not ${value}`);
  return value;
}
