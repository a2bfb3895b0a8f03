import { execa, type Options } from 'execa';
import { expect, type TestContext } from 'vitest';
import { judge, type JudgeOptions, loadProblem, resultOf } from '../../checker/index.js';
import { installPath } from '../../checker/base/install.js';
import { BUILT_IN_LANGUAGES } from '../../checker/program/languages.js';
import { NotInstalledError, findToolchain } from '../../checker/program/toolchain.js';

export const COMMAND = installPath('dist', 'grundy.cjs');

/** Runs the built command. */
export function grundy(words: string[], { command = COMMAND, ...options }: Options & { command?: string } = {}) {
  return execa(process.execPath, [command, ...words], { reject: false, ...options } as { reject: false });
}

export function jsonLines(text: string) {
  return text.split('\n').map((line) => JSON.parse(line));
}

/** Judges through the library. */
export async function judged(problem: string, submission: string, options: JudgeOptions = {}) {
  return resultOf(judge(await loadProblem(problem), submission, options));
}

/** Skips the test, with the reason. CI sets GRUNDY_TEST_SKIP_NONE, which makes that a failure. */
export function skipBecause(context: TestContext, reason: string) {
  if (process.env.GRUNDY_TEST_SKIP_NONE) throw new Error(reason);
  context.skip(reason);
}

/** Skips the test unless these languages are installed. */
export async function needs(context: TestContext, ...ids: string[]) {
  for (const language of BUILT_IN_LANGUAGES.filter(({ id }) => ids.includes(id))) {
    try {
      await findToolchain(language);
    } catch (error) {
      if (!(error instanceof NotInstalledError)) throw error;
      skipBecause(context, error.message);
    }
  }
}

/** Starts a command that runs until it is interrupted, which happens at the latest when the test ends. */
export function started({ onTestFinished }: TestContext, words: string[], options: Options = {}) {
  const child = grundy(words, options);
  const said = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) child[stream].on('data', (chunk) => (said[stream] += chunk));
  const interrupt = async () => {
    child.kill('SIGINT');
    return (await child).exitCode;
  };
  onTestFinished(async () => void (await interrupt()));
  const until = (stream: keyof typeof said, pattern: RegExp) =>
    expect.poll(() => said[stream], { timeout: 120_000 }).toMatch(pattern);
  return { said, until, interrupt };
}
