import { join } from 'node:path';
import { type Files, folderWith, writeFiles } from './files.js';
import { grundy, jsonLines } from './grundy.js';
import { echoTests } from './programs.js';
import { printing } from './testlib.js';

/** A library with the problem `echo` in it. */
export function libraryWith(files: Files) {
  const folder = folderWith();
  writeFiles(join(folder, 'echo'), echoTests(1, 2));
  return writeFiles(folder, files);
}

/** A C or C++ test of `echo` that starts with `head` and prints this expression of the input `n`. */
export function echoTest(head = '', expression = 'n') {
  return `#define PROBLEM "echo"\n${head}\n${printing(expression)}`;
}

/** Runs `grundy test` in the folder. `verdicts` has each source's verdict, with "cached" after it if it was reused. */
export async function testLibrary(cwd: string, ...words: string[]) {
  const { stdout, stderr, exitCode } = await grundy(['test', '--json', ...words], { cwd });
  const results = stdout === '' ? [] : jsonLines(stdout);
  const verdicts = results.map(({ submission, verdict, cached }) => [submission, verdict + (cached ? ' cached' : '')]);
  return { results, verdicts: Object.fromEntries(verdicts), stdout, stderr, exitCode };
}
