import type { Problem } from '../../problem/problem.js';
import { listTestsInOrder } from '../../testset/collect-tests.js';

const sampleNames = new WeakMap<Problem, ReadonlySet<string>>();

/** The names of the tests that are samples. A name that a sample shares with a secret test is a secret one. */
export function getSampleNames(problem: Problem): ReadonlySet<string> {
  const known = sampleNames.get(problem);
  if (known) return known;
  const tests = [...problem.tests.stored, ...problem.tests.scripted];
  const names = new Set(tests.map(({ name }) => name));
  for (const { name, isSample } of tests) if (!isSample) names.delete(name);
  sampleNames.set(problem, names);
  return names;
}

/** Whether a sample runs after a secret test, whose failure could then keep it from running. */
export function hasLateSample(problem: Problem): boolean {
  const tests = listTestsInOrder(problem);
  return tests.some(({ isSample }, index) => isSample && tests[index - 1]?.isSample === false);
}
