import type { Command } from 'commander';

function append(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** A compiler's `-std=c++17` would be read as the flags -s and -t. */
export function normalizeCompilerFlag(argument: string): string {
  return argument.replace(/^-std=/, '--std=');
}

/** The flags that say how a submission is compiled: those of `BuildFlags`. */
export function withBuildOptions(command: Command): Command {
  return command
    .option('-I, --include <dir>', 'also look for headers and modules in this folder (repeatable)', append)
    .option('-D, --define <name[=value]>', 'define a macro (repeatable)', append)
    .option('--std <standard>', 'the standard of C or C++, as in c++17, gnu++23, 20 or c11');
}
