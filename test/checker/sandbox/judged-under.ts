import { execa } from 'execa';
import { COMMAND } from '../../support/grundy.js';

/** The result of `grundy judge`, run through a wrapper command such as `taskset`. */
export async function judgedUnder(prefix: string[], ...args: string[]) {
  const [program, ...rest] = [...prefix, process.execPath, COMMAND, 'judge', '--json', '--no-shrink', ...args];
  const { stdout } = await execa(program, rest, { reject: false });
  return JSON.parse(stdout);
}
