import type { Command } from 'commander';

/** The flags that say how a submission is compiled. */
export function withBuildOptions(command: Command): Command {
  return command;
}
