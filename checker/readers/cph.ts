/** The .prob files in which cph, the Competitive Programming Helper of VS Code, keeps each source's tests. */
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { basename, join, parse, resolve } from 'node:path';
import { readText } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { MAX } from '../base/limits.js';
import { displayPath } from '../base/paths.js';
import { digest, holdCacheEntry } from '../cache/cache.js';
import { PLAIN_CHECK, STREAMS } from '../problem/check.js';
import { DEFAULT_LIMITS } from '../problem/limits.js';
import { EMPTY_PARTS, type Problem } from '../problem/problem.js';
import { parseTask, readTaskLimits, type Task } from './common/companion-task.js';
import { createUnsupportedError } from './common/unsupported.js';

/** cph names the file after the source, and the MD5 of the source's whole path. */
function sourceNameOf(path: string): string {
  return basename(path).replace(/^\.|(?:_[\da-f]{32})?\.prob$/gi, '');
}

/** The only file, or else the one for the submission. */
export function chooseCphFile(folder: string, paths: readonly string[], submission = ''): string {
  const hash = createHash('md5').update(resolve(submission)).digest('hex');
  const named = paths.filter((path) => sourceNameOf(path) === basename(submission));
  const chosen = [paths, named, named.filter((path) => path.includes(hash))].find(({ length }) => length === 1)?.[0];
  if (chosen !== undefined) return chosen;
  const listed = (named.length > 0 ? named : paths).slice(0, 5).map(displayPath);
  throw new UsageError(
    `${displayPath(folder)}: it holds cph's tests for ${paths.length} sources. Give one file, such as ${listed.join(' or ')}.`,
  );
}

function readTask(path: string): Task {
  const text = readText(path, MAX.taskBytes);
  try {
    return parseTask(text);
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${displayPath(path)}: ${error.message}`) : error;
  }
}

/** With `hasOwnCheck`, the user names the checker. The tests are written to the cache. */
export async function readCphFile(path: string, hasOwnCheck: boolean): Promise<Problem> {
  const task = readTask(path);
  if (task.interactive) throw createUnsupportedError(path, 'an interactive problem with no interactor');
  if (task.customCheckerPath?.trim() && !hasOwnCheck) throw createUnsupportedError(path, "cph's customCheckerPath");
  // cph adds a blank test for the user to fill in.
  const tests = task.tests.flatMap((test, at) =>
    test.input + test.output === '' ? [] : { ...test, name: `${at + 1}` },
  );
  if (tests.length === 0) throw new UsageError(`${displayPath(path)}: no tests`);
  const unanswered = tests.find(({ output }) => output === '');
  if (unanswered)
    throw new UsageError(
      `${displayPath(path)}: test ${unanswered.name} has no expected output. Add it, or delete the test.`,
    );
  const folder = await holdCacheEntry('packages', digest('cph', tests), (draft) => {
    for (const { name, input, output } of tests) {
      writeFileSync(join(draft, `${name}.in`), input);
      writeFileSync(join(draft, `${name}.ans`), output);
    }
  });
  const stored = tests.map(({ name }) => ({
    name,
    isSample: true,
    input: join(folder, `${name}.in`),
    answer: join(folder, `${name}.ans`),
  }));
  return {
    ...EMPTY_PARTS,
    id: parse(sourceNameOf(path)).name,
    names: { en: task.name },
    folder,
    origin: { format: 'plain', isTrusted: true },
    io: STREAMS,
    check: PLAIN_CHECK,
    limits: { ...DEFAULT_LIMITS, ...readTaskLimits(task) },
    tests: { stored, scripted: [], generators: [] },
  };
}
