import type { Content } from '../content.js';

export interface RunLimits {
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryKb: number;
  readonly threads: number;
  /** How much the run may write in its folder; 0 makes the folder read-only. */
  readonly diskBytes: number;
}

/** A program ready to be started any number of times. */
export interface Launch {
  /** The program's path, then its arguments. */
  readonly command: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  readonly folder: string;
  /** Files and folders that it may read and execute. */
  readonly readable: readonly string[];
  /** Files outside its folder that it may write. */
  readonly writable?: readonly string[];
  readonly limits: RunLimits;
}

/** Two named pipes, for a run that talks to another party. */
export interface Pipes {
  readonly stdin: string;
  readonly stdout: string;
}

export interface Job {
  readonly launch: Launch;
  readonly input: Content | Pipes;
  readonly outputBytes: number;
}

export const STOPS = [undefined, 'cpu', 'wall', 'memory', 'output', 'threads', 'disk'] as const;

export interface Run {
  /** The limit at which the supervisor killed it. */
  readonly stop: (typeof STOPS)[number];
  readonly exitStatus: number;
  /** The signal that ended it, or 0. */
  readonly signal: number;
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryKb: number;
  readonly outputLength: number;
  readonly stderrLength: number;
  /** Only its start when the run passed the output limit. */
  readonly output: Content;
  /** Its start and its end, when it is long. */
  readonly stderr: Buffer;
}
