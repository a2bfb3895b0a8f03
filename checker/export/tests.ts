import { readTestFile } from '../base/test-file.js';
import type { Test } from '../problem/tests.js';
import { formatTestNotes } from '../readers/common/test-notes.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Draft, sanitizeName } from './draft.js';

/** Tests by their paths in the package, without an extension. */
export type TestsByPath = ReadonlyMap<string, Test>;

/** A package runs its tests in the order of their names, so each starts with its number. */
function assignPaths(group: 'sample' | 'secret', tests: readonly Test[]): TestsByPath {
  const width = String(tests.length).length;
  return new Map(
    tests.map((test, index) => {
      const number = String(index + 1).padStart(width, '0');
      // A dot would start the extension.
      const name = test.name.replace(/^secret\//, '').replaceAll('.', '_');
      return [`data/${group}/${group === 'sample' ? number : `${number}-${sanitizeName(name)}`}`, test];
    }),
  );
}

export function addTests(
  draft: Draft,
  tools: ProblemTools,
  tests: readonly Test[],
): { samples: TestsByPath; largestAnswer: number } {
  const { scratch } = tools.workspace.cache;
  const { io } = tools.problem;
  // interact.ts is given no answer file, and BAPCtools requires an interactive problem's answer files to be empty.
  const usesAnswers = !(io.kind === 'interactive' && io.interactor.kind === 'module');
  const samples = assignPaths(
    'sample',
    tests.filter(({ isSample }) => isSample),
  );
  const others = tests.filter(({ isSample }) => !isSample);
  let largestAnswer = 0;
  // A package must have secret tests.
  for (const [stem, test] of [...samples, ...assignPaths('secret', others.length > 0 ? others : tests)]) {
    const input = readTestFile(test.input, scratch);
    const answer = readTestFile(test.answer, scratch);
    draft.add(`${stem}.in`, input);
    draft.add(`${stem}.ans`, usesAnswers ? answer : '');
    scratch.release(input, answer);
    largestAnswer = Math.max(largestAnswer, answer.length);
    for (const [extension, text] of formatTestNotes(test, draft.format === 'legacy' ? 'legacy' : 'package'))
      draft.add(`${stem}.${extension}`, text);
  }
  return { samples, largestAnswer };
}
