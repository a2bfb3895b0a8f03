import { stringify } from 'yaml';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Test } from '../problem/problem.js';
import { readTestFile } from '../base/test-file.js';
import { allowedName, type Draft } from './draft.js';

/** By their paths in the package, without an extension. */
export type PlacedTests = ReadonlyMap<string, Test>;

/** A package runs its tests in the order of their names, so each starts with its number. */
function placed(group: 'sample' | 'secret', tests: readonly Test[]): PlacedTests {
  const width = String(tests.length).length;
  return new Map(
    tests.map((test, index) => {
      const number = String(index + 1).padStart(width, '0');
      // A dot would start the extension.
      const name = test.name.replace(/^secret\//, '').replaceAll('.', '_');
      return [`data/${group}/${group === 'sample' ? number : `${number}-${allowedName(name)}`}`, test];
    }),
  );
}

export function addTests(
  draft: Draft,
  code: ProblemTools,
  tests: readonly Test[],
): { samples: PlacedTests; largestAnswer: number } {
  const [{ scratch }, { check }] = [code.workspace.cache, code.problem];
  // interact.ts is given no answer, and BAPCtools wants those of an interactive problem empty.
  const usesAnswers = !(check.kind === 'interactor' && code.isModule(check.path));
  const samples = placed(
    'sample',
    tests.filter(({ isSample }) => isSample),
  );
  const others = tests.filter(({ isSample }) => !isSample);
  let largestAnswer = 0;
  // A package must have secret tests.
  for (const [stem, test] of [...samples, ...placed('secret', others.length > 0 ? others : tests)]) {
    const [input, answer] = [readTestFile(test.input, scratch), readTestFile(test.answer, scratch)];
    draft.add(`${stem}.in`, input);
    draft.add(`${stem}.ans`, usesAnswers ? answer : '');
    scratch.release(input, answer);
    largestAnswer = Math.max(largestAnswer, answer.length);
    if (test.catches === undefined) continue;
    const hint = `This test is aimed at: ${test.catches}.`;
    if (draft.format === 'legacy') draft.add(`${stem}.hint`, `${hint}\n`);
    else draft.add(`${stem}.yaml`, stringify({ hint }));
  }
  return { samples, largestAnswer };
}
