import { describeEnd } from '../sandbox/describe.js';
import type { Run, RunLimits } from '../sandbox/run.js';
import type { Verdict } from '../judge/result.js';

export interface Failure {
  readonly verdict: Verdict;
  readonly message: string;
}

/** All that is known of a run, but for what it printed. */
export interface Ending extends Omit<Run, 'output' | 'stderr'> {
  /** Its runtime said that it was out of memory. */
  readonly outOfMemory: boolean;
}

const VERDICT_AT: Readonly<Record<NonNullable<Run['stop']>, Verdict>> = {
  cpu: 'TLE',
  wall: 'TLE',
  memory: 'MLE',
  output: 'OLE',
  disk: 'OLE',
  threads: 'RTE',
};

const WRITE_HINT =
  '. It had tried to create or write a file, which failed: a submission may write no files, so tmpfile() and' +
  ' fopen(name, "w") give NULL. Keep the data in memory, and print to stdout';

function passedLimit(run: Ending, limits: RunLimits, outputBytes: number, crashed: boolean): Run['stop'] {
  if (run.memoryKb > limits.memoryKb || (crashed && run.outOfMemory)) return 'memory';
  if (run.cpuMs > limits.cpuMs) return 'cpu';
  if (run.wallMs > limits.wallMs) return 'wall';
  return run.outputLength > outputBytes ? 'output' : undefined;
}

/**
 * The limit that made the judge kill the run, else MLE, TLE, OLE and RTE in that order. Undefined
 * leaves it to the output, which is then AC or WA.
 */
export function failureOf(run: Ending, limits: RunLimits, outputBytes: number): Failure | undefined {
  const crashed = run.signal !== 0 || run.exitStatus !== 0;
  const stop = run.stop ?? passedLimit(run, limits, outputBytes, crashed);
  if (stop === undefined && !crashed) return undefined;
  const ending =
    stop === 'memory' && run.memoryKb <= limits.memoryKb
      ? 'ran out of memory'
      : describeEnd({ ...run, stop }, limits, outputBytes);
  if (stop) return { verdict: VERDICT_AT[stop], message: `the program ${ending}` };
  return { verdict: 'RTE', message: `the program ${ending}${run.writeRefused ? WRITE_HINT : ''}` };
}
