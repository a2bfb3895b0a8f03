import type { WorkspaceOptions } from '../program/workspace.js';
import type { Overrides } from '../readers/overrides.js';
import type { InputOptions } from '../stress/input-source.js';

export const DEFAULT_SECONDS = 30;
export const DEFAULT_MAX_TESTS = 10;

export interface HardenOptions extends WorkspaceOptions, Overrides, InputOptions {
  /** Right solutions. The default is the problem's accepted ones. */
  readonly solutions?: readonly string[] | undefined;
  /** Programs to examine in place of mutants. */
  readonly submissions?: readonly string[] | undefined;
  readonly seconds?: number | undefined;
  readonly seed?: number | undefined;
  readonly maxTests?: number | undefined;
}

export interface Listener {
  /** Says what is being done now. */
  onStage(label: string, done?: number, total?: number): void;
  warn(message: string): void;
}
