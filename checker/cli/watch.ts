import { once } from 'node:events';
import type { JudgeOptions } from '../api/judge.js';
import { UsageError } from '../base/errors.js';
import type { Result } from '../judge/result.js';
import type { Problem } from '../problem/problem.js';
import { readSources } from '../program/build.js';
import { applyBuildFlags } from '../program/build-flags.js';
import { loadLanguages } from '../program/config.js';
import { resolveSourceFile } from '../program/source-file.js';
import { printable } from '../report/text.js';
import { FileWatcher } from './file-watcher.js';
import { interruption } from './interruption.js';
import { printToStderr, style } from './output.js';

/** One judging of a series. It gives the watcher the files that it is about to use. */
type Round = (options: Pick<JudgeOptions, 'signal' | 'first'>, watcher: FileWatcher) => Promise<readonly Result[]>;

/** The submissions with all that they import, and the tests on disk. */
export function listWatchedFiles(
  { tests: { stored } }: Problem,
  submissions: readonly string[],
  options: JudgeOptions,
): string[] {
  const { config, language, input } = options;
  const languages = loadLanguages(config);
  const sources = submissions.flatMap((path) => {
    const file = applyBuildFlags(resolveSourceFile(path, languages, language), options);
    return [...(readSources(file, { mayImport: () => true }).origins?.values() ?? [])];
  });
  return [
    ...sources,
    ...(input === undefined ? stored.flatMap((test) => [test.input, test.answer ?? test.input]) : [input]),
  ];
}

/** The tests that failed, or undefined where none was run, as after a compile error. */
function listFailedTests(results: readonly Result[]): string[] | undefined {
  const tests = results.flatMap((result) => result.tests);
  return tests.length > 0 ? tests.filter(({ verdict }) => verdict !== 'AC').map(({ name }) => name) : undefined;
}

/** Judges now and after each save, until it is interrupted. A save ends the round that is under way. */
export async function watchRounds(round: Round): Promise<never> {
  let outdated = new AbortController();
  const stop = (): void => outdated.abort();
  const watcher = new FileWatcher(stop);
  interruption.addEventListener('abort', stop);
  let first: readonly string[] = [];
  try {
    for (let isFirstRound = true; ; isFirstRound = false) {
      interruption.throwIfAborted();
      const { signal } = (outdated = new AbortController());
      const ended = once(signal, 'abort');
      try {
        const results = await round({ signal, first }, watcher);
        first = listFailedTests(results) ?? first;
      } catch (error) {
        // A file that is missing or wrong now may be fixed by the next save.
        if (!signal.aborted && (isFirstRound || !(error instanceof UsageError))) throw error;
        if (!signal.aborted) printToStderr(`grundy: ${printable((error as UsageError).message)}`);
      }
      if (!signal.aborted) printToStderr(style.paint.dim('Watching for a save. Ctrl-C ends it.'));
      await ended;
      if (!interruption.aborted)
        printToStderr(style.paint.dim(`\nSaved at ${new Date().toTimeString().slice(0, 8)}; judging again.`));
    }
  } finally {
    watcher.close();
  }
}
