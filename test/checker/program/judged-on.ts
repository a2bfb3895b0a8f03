import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { judge, type JudgeOptions, loadProblem, resultOf } from '../../../checker/index.js';
import { type Files, fileWith, folderWith } from '../../support/files.js';
import { judged } from '../../support/grundy.js';

/** Far more than these programs need, so that a busy machine changes no verdict. */
const AMPLE_SECONDS = 30;

export const ADD_ONE = { '1.in': '41\n', '1.out': '42\n' };

/** Judges a file on a plain folder of tests; the default asks for the input plus one. */
export function judgedAt(path: string, options: JudgeOptions = {}, tests: Files = ADD_ONE) {
  return judged(folderWith(tests), path, { timeLimit: AMPLE_SECONDS, ...options });
}

export function judgedOn(name: string, source: string | Buffer, options: JudgeOptions = {}, tests: Files = ADD_ONE) {
  return judgedAt(fileWith(name, source), options, tests);
}

/** The verdict on `ADD_ONE`, and whether the compiler had to run for it. */
export async function builtAndJudged(path: string, options: JudgeOptions = {}) {
  let compiled = false;
  async function* events() {
    for await (const event of judge(await loadProblem(folderWith(ADD_ONE)), path, options)) {
      compiled ||= event.type === 'compiling';
      yield event;
    }
  }
  const { verdict } = await resultOf(events());
  return { verdict, compiled };
}

/** A C program that prints an expression of the input, `n`. */
export function cPrinting(expression = 'n + 1', before = '') {
  return `#include <stdio.h>\n${before}\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", ${expression}); }\n`;
}

export function configWith(yaml: string) {
  return { config: fileWith('config.yaml', yaml) };
}

/** Waits for a cache's background process, which drops its claim and then its scratch folder. */
export function untilPrecompiled(cache: string) {
  const namesIn = (folder: string) => (existsSync(join(cache, folder)) ? readdirSync(join(cache, folder)) : []);
  const ended = () => !namesIn('headers').some((name) => name.endsWith('.claimed')) && namesIn('scratch').length === 0;
  return vi.waitUntil(ended, { timeout: 280_000, interval: 100 });
}

export function filesBelow(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
}
