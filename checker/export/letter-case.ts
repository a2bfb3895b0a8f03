import { openTestFile } from '../base/test-file.js';
import type { Problem } from '../problem/problem.js';
import type { Test } from '../problem/tests.js';
import { readTokens } from '../run/check/scanner.js';
import type { Draft } from './draft.js';

/** A package can't exempt yes and no from `case_sensitive`, so a plain folder gets the rule that fits its answers. */
export function withPackageCaseRule(draft: Draft, problem: Problem, tests: readonly Test[]): Problem {
  const { check } = problem;
  if (check.kind !== 'comparison' || !check.comparison.yesNoInAnyCase) return problem;
  let hasYesOrNo = false;
  let hasOtherWords = false;
  for (const { answer } of tests) {
    for (const token of readTokens(openTestFile(answer))) {
      if (/^(?:\xef\xbb\xbf)?(?:yes|no)$/i.test(token)) hasYesOrNo = true;
      else hasOtherWords ||= /[a-z]/i.test(token);
    }
  }
  if (hasYesOrNo && hasOtherWords) draft.notes.push('In the package, letter case also counts in the words yes and no.');
  return {
    ...problem,
    check: { ...check, comparison: { ...check.comparison, caseSensitive: hasOtherWords, yesNoInAnyCase: false } },
  };
}
