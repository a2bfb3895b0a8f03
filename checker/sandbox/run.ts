import type { Content } from '../base/content.js';

export interface RunLimits {
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryKb: number;
  readonly threads: number;
  /** How much the run may write in its folder; 0 makes the folder read-only. */
  readonly diskBytes: number;
}

/**
 * A path alone is a file or folder that a run may read and execute. A run sees nothing that it is not granted, so the
 * other forms make a folder `visible` but not readable, make one within that `hidden` again, or show only the symbolic
 * `links` on the way to a path.
 */
export type Grant = string | { readonly kind: 'visible' | 'hidden' | 'links'; readonly path: string };

/** A program ready to be started any number of times. */
export interface Launch {
  /** The program's path, then its arguments. */
  readonly command: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  readonly folder: string;
  readonly readable: readonly Grant[];
  /** Files outside its folder that it may write. */
  readonly writable?: readonly string[];
  readonly limits: RunLimits;
}

/** Two named pipes, for a run that talks to another party. */
export interface Pipes {
  readonly stdin: string;
  readonly stdout: string;
  /** Files that say whether each party is computing, so that neither is charged for waiting on the other. */
  readonly ownState: string;
  readonly peerState: string;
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
  /** Without the time that it waited for a core, the disk or the other party of a dialogue. */
  readonly wallMs: number;
  readonly memoryKb: number;
  readonly outputLength: number;
  readonly stderrLength: number;
  /** It tried to create or write a file where it may not. */
  readonly writeRefused: boolean;
  /** The size of its folder, if it could write there and was not stopped. */
  readonly folderBytes: number;
  /** Only its start when the run passed the output limit. */
  readonly output: Content;
  /** Its start and its end, when it is long. */
  readonly stderr: Buffer;
}
