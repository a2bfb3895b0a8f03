import type { Verdict } from '../run/result.js';

export const EXIT = { passed: 0, failed: 1, usage: 2, judgeError: 3 } as const;

export function toExitStatus(verdicts: readonly Verdict[]): number {
  if (verdicts.includes('JE')) return EXIT.judgeError;
  return verdicts.every((verdict) => verdict === 'AC') ? EXIT.passed : EXIT.failed;
}
