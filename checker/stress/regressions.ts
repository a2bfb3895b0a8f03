/** Counterexamples kept as tests, and the tests that were saved below the working folder. */
import { contentToString } from '../base/content.js';
import { displayPath, tryStat } from '../base/paths.js';
import { readTestFile } from '../base/test-file.js';
import { digest } from '../cache/cache.js';
import type { Counterexample } from '../judge/result.js';
import type { Problem } from '../problem/problem.js';
import type { StoredTest } from '../problem/tests.js';
import { listTree } from '../readers/common/folder-tree.js';
import { pairTestFiles } from '../readers/common/stored-tests.js';
import { readLooseNotes, withTestNotes } from '../readers/common/test-notes.js';
import type { Bundle } from '../tools/thread/modules.js';
import { getLocalFolder, isSavedInProblem, type SavedTest, saveTest } from './save-test.js';
import { hasFailed, type Trial, type Trials } from './trials.js';

function listSavedTests(problem: Problem): StoredTest[] {
  const folder = getLocalFolder(problem);
  if (!tryStat(folder)?.isDirectory() || isSavedInProblem(problem)) return [];
  const listings = listTree(folder);
  const pairs = withTestNotes(pairTestFiles(listings), listings, readLooseNotes);
  return pairs.map((pair) => ({ ...pair, name: `saved/${pair.name}`, isSample: false }));
}

/** The problem with the tests that were saved for it below the working folder. No group of a package has them. */
export function withSavedTests(problem: Problem): Problem {
  const saved = listSavedTests(problem);
  const { tests } = problem;
  return saved.length > 0 ? { ...problem, tests: { ...tests, stored: [...tests.stored, ...saved] } } : problem;
}

/** The first saved input that the submission fails. The reference answers anew, since it may have been fixed. */
export async function findSavedFailure(trials: Trials, format: Bundle | undefined): Promise<Trial | undefined> {
  const { problem, workspace, thread } = trials.tools;
  for (const { input: path } of listSavedTests(problem)) {
    const input = readTestFile(path, workspace.cache.scratch);
    if (format && (await thread.call(format, 'validateInput', format, contentToString(input)))) continue;
    const trial = await trials.try({ input, name: displayPath(path), isGuessed: false });
    if (hasFailed(trial)) return trial;
  }
  return undefined;
}

export function saveCounterexample(problem: Problem, { input, expected, group }: Counterexample): SavedTest {
  return saveTest(problem, { stem: `regression-${digest(input).slice(0, 8)}`, input, answer: expected, group });
}
