/**
 * Finds the parts of an answer whose values the checker reads but does not check. Where many answers are right, a right
 * checker accepts many changes. So one rejected change on any test clears a part, and a part is searched until one is
 * found or the tests run out.
 */
import { quoteToken } from '../../generators/base/tokens.js';
import { type Alteration, listChanges, replaceAll, replaceValue, type Token } from './alterations.js';
import { type AnswerPart, findAnswerParts, spread } from './answer-parts.js';
import type { AnsweredTest, CheckTrials } from './check-trials.js';
import { type Finding, limitFindings, warning } from './verification.js';

const VALUES_PER_TEST = 4;
/** Fewer values than this may all be free by chance. */
const MIN_FREE_VALUES = 3;
/** A value that has no neighbour in range says little, unless that is common. */
const MIN_FREE_PER_FIXED = 3;
const NO_SOLUTION = /^(?:no|impossible|nie|nej|-1)$/i;

/** `fixed`: both adjacent values are rejected, which its bounds alone may explain. Otherwise an accepted change. */
type Probe = 'checked' | 'fixed' | Alteration;

interface Unchecked {
  readonly part: AnswerPart;
  readonly freeValues: number;
  readonly example: string;
}

async function probeValue(trials: CheckTrials, { test, answer }: AnsweredTest, token: Token): Promise<Probe> {
  const { inRange, adjacent } = listChanges(answer, token);
  let accepted: Alteration | undefined;
  for (const value of inRange) {
    const alteration = replaceValue(answer, token, value);
    if (!(await trials.passes(test, alteration))) return 'checked';
    accepted ??= alteration;
  }
  for (const value of adjacent) {
    const alteration = replaceValue(answer, token, value);
    if (!accepted && (await trials.passes(test, alteration))) accepted = alteration;
  }
  return accepted ?? 'fixed';
}

/** In a loose answer, such as a colouring, each value may be free by itself while they can't all be the same. */
async function acceptsAllEqual(
  trials: CheckTrials,
  { test, answer }: AnsweredTest,
  tokens: readonly Token[],
): Promise<boolean> {
  if (tokens.length < 2) return true;
  const size = ({ text }: Token): number => Math.abs(Number(text)) || 0;
  const least = tokens.reduce((a, b) => (size(b) < size(a) ? b : a));
  return trials.passes(test, replaceAll(answer, tokens, least.text));
}

async function probePart(
  trials: CheckTrials,
  tests: readonly AnsweredTest[],
  part: AnswerPart,
): Promise<Unchecked | undefined> {
  const examples: string[] = [];
  let fixedValues = 0;
  for (const [index, answered] of tests.entries()) {
    const tokens = part.tokens[index] ?? [];
    for (const token of spread(tokens, VALUES_PER_TEST)) {
      const probe = await probeValue(trials, answered, token);
      if (probe === 'checked') return undefined;
      if (probe === 'fixed') fixedValues++;
      else examples.push(`on test ${answered.test.name} it accepts ${probe.what}`);
    }
    if (!(await acceptsAllEqual(trials, answered, tokens))) return undefined;
  }
  const [example] = examples;
  if (example === undefined || examples.length < MIN_FREE_PER_FIXED * fixedValues) return undefined;
  return { part, freeValues: examples.length, example };
}

/** A checker may verify each solution that it is shown, and still believe an output which says that there is none. */
async function findBelievedDenial(trials: CheckTrials, tests: readonly AnsweredTest[]): Promise<Finding[]> {
  const denial = tests.find(({ answer }) => NO_SOLUTION.test(answer.text.trim()))?.answer;
  const solved = tests.filter(({ answer }) => answer.tokens.length > 1);
  const [first] = solved;
  if (!denial || !first) return [];
  const what = quoteToken(denial.text.trim());
  for (const { test } of solved) if (!(await trials.passes(test, { what, output: denial.text }))) return [];
  return [warning(`the check accepts ${what} where the answer has a solution, as on test ${first.test.name}`)];
}

/** The checker must accept the answers of these tests. */
export async function findUncheckedValues(trials: CheckTrials, tests: readonly AnsweredTest[]): Promise<Finding[]> {
  const parts = findAnswerParts(tests.map(({ answer }) => answer));
  const unchecked: Unchecked[] = [];
  for (const part of parts) {
    const found = await probePart(trials, tests, part);
    if (found) unchecked.push(found);
  }
  const [first] = unchecked;
  if (first && unchecked.length === parts.length)
    return [warning(`the check accepts every changed value: ${first.example}`)];
  const ofParts = limitFindings(
    unchecked
      // The first item of a loose list may well be free.
      .filter(({ part, freeValues }) => freeValues >= MIN_FREE_VALUES && !part.resemblesList)
      .map(({ part, example }) => warning(`the check accepts every change to ${part.name}: ${example}`)),
  );
  return [...(await findBelievedDenial(trials, tests)), ...ofParts];
}
