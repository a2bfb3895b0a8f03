/** Tests the checker on the answers, on junk and on altered answers. */
import { isUtf8 } from 'node:buffer';
import { readHead } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { inOrder } from '../base/in-order.js';
import { KIB } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import { readTestFile } from '../base/test-file.js';
import { isPackage, type Problem } from '../problem/problem.js';
import type { Test } from '../problem/tests.js';
import { type Alteration, listHarshAlterations, parseAnswer } from './alterations.js';
import { findAnswerParts, spread } from './answer-parts.js';
import type { AuditContext } from './audit-context.js';
import { type AnsweredTest, CheckFailure, CheckTrials } from './check-trials.js';
import { findUncheckedValues } from './unchecked-values.js';
import { type Audit, error, type Finding, limitFindings, warning } from './verification.js';

const CHOSEN_TESTS = 12;
/** Up to this size of input and answer, a check costs little more than its start. */
const CHEAP_BYTES = 16 * KIB;
const MAX_ALTERED_BYTES = 1024 * KIB;
/** For each part of the answer, how many values get the harsh alterations. */
const HARSH_VALUES_PER_PART = 2;
const NONSENSE = '?!# \u0001\ufffd -1e999 nan\n'.repeat(3);

export function hasTestableCheck({ check, io }: Problem): boolean {
  return 'path' in check && io.kind !== 'interactive' && io.maxPasses === undefined;
}

/** The text is empty if the answer is too large to alter, or is not UTF-8. */
function readAnswer({ tools }: AuditContext, test: Test): AnsweredTest {
  const { scratch } = tools.workspace.cache;
  const content = readTestFile(test.answer, scratch);
  const bytes = content.length <= MAX_ALTERED_BYTES ? readHead(content, MAX_ALTERED_BYTES) : undefined;
  const text = bytes && isUtf8(bytes) ? bytes.toString() : '';
  scratch.release(content);
  return { test, answer: parseAnswer(text) };
}

/** Cheap tests, with different answers if possible. They go by their hashes, so a new test displaces at most one. */
function chooseTests(context: AuditContext): AnsweredTest[] {
  const measure = (path: string): number => tryStat(path)?.size ?? 0;
  const ranked = context.tests
    .map((test) => ({
      test,
      cost: Math.max(CHEAP_BYTES, measure(test.input) + measure(test.answer)),
      hash: context.results.digestFile(test.input),
      answer: context.results.digestFile(test.answer),
    }))
    .sort((a, b) => a.cost - b.cost || a.hash.localeCompare(b.hash));
  const distinct = new Map<string, Test>();
  for (const { answer, test } of ranked) if (!distinct.has(answer)) distinct.set(answer, test);
  const chosen = new Set(
    [...new Set([...distinct.values(), ...ranked.map(({ test }) => test)])].slice(0, CHOSEN_TESTS),
  );
  return context.tests.filter((test) => chosen.has(test)).map((test) => readAnswer(context, test));
}

/** An error or a warning for each kind, since a checker may have reasons to accept some junk. */
function listJunk({ answer }: AnsweredTest, report: typeof error): [Alteration, typeof error][] {
  const nonsense: [Alteration, typeof error] = [{ what: 'nonsense', output: NONSENSE }, report];
  if (answer.tokens.length === 0) return [nonsense];
  return [
    nonsense,
    [{ what: 'an empty output', output: '' }, report],
    [{ what: 'the answer with one more token', output: `${answer.text.trimEnd()}\njunk\n` }, warning],
  ];
}

/** Values that are out of range, dropped or swapped in each part of the answer, and the answers of other tests. */
function listHarshTrials(tests: readonly AnsweredTest[]): [Test, Alteration][] {
  const ofValues = findAnswerParts(tests.map(({ answer }) => answer)).flatMap((part) => {
    const values = tests.flatMap((answered, index) =>
      spread(part.tokens[index] ?? [], HARSH_VALUES_PER_PART).map((token) => ({ ...answered, token })),
    );
    return spread(values, HARSH_VALUES_PER_PART).flatMap(({ test, answer, token }) =>
      listHarshAlterations(answer, token).map((alteration): [Test, Alteration] => [test, alteration]),
    );
  });
  const borrowed = tests.flatMap(({ test }, index): [Test, Alteration][] => {
    const other = tests[(index + 1) % tests.length] as AnsweredTest;
    return [[test, { what: `the answer of test ${other.test.name}`, output: other.answer.text }]];
  });
  return [...ofValues, ...borrowed];
}

/** Adds to `findings` as it goes. Throws a `CheckFailure` at the first failure, since each may take long. */
async function tryAlterations(
  context: AuditContext,
  trials: CheckTrials,
  refused: ReadonlySet<Test>,
  findings: Finding[],
): Promise<void> {
  const { problem, workspace } = context.tools;
  // A package's own tools only warn of a lenient check.
  const report = isPackage(problem) ? warning : error;
  // A module checks one output at a time, and if it hangs, the calls that wait behind it fail too.
  const window = problem.check.kind === 'module' ? 1 : workspace.jobs;
  const tests = chooseTests(context);
  const junk = tests.flatMap((answered) => listJunk(answered, report).map((one) => [answered.test, ...one] as const));
  const junkFindings = inOrder(junk, window, async ([test, alteration, finding]) =>
    (await trials.ruleOn(test, alteration)).rejection === undefined
      ? [finding(`the check accepts ${alteration.what} on test ${test.name}`)]
      : [],
  );
  for await (const found of junkFindings) findings.push(...found);

  const alterable = tests.filter(({ test, answer }) => answer.tokens.length > 0 && !refused.has(test));
  findings.unshift(...(await findUncheckedValues(trials, alterable)));
  const rulings = inOrder(listHarshTrials(alterable), window, ([test, alteration]) => trials.ruleOn(test, alteration));
  while (!(await rulings.next()).done);
}

export async function auditCheck(context: AuditContext): Promise<Audit | undefined> {
  const { problem } = context.tools;
  if (!hasTestableCheck(problem)) return undefined;
  const trials = await CheckTrials.open(context);
  const refusals = await context.collect(context.tests, async (test) => {
    const { rejection } = await trials.rule(test).catch((crash: unknown) => {
      if (isPackage(problem) && crash instanceof JudgeError) return { rejection: crash.message };
      throw crash;
    });
    return rejection === undefined ? [] : [{ test, rejection }];
  });
  // A package's answer files need not be outputs.
  const report = isPackage(problem) ? warning : error;
  const refused = refusals.map(({ test, rejection }) =>
    report(`the check rejects the answer of test ${test.name}: ${rejection}`),
  );
  const findings: Finding[] = [];
  try {
    await tryAlterations(context, trials, new Set(refusals.map(({ test }) => test)), findings);
  } catch (fault) {
    if (!(fault instanceof CheckFailure)) throw fault;
    findings.unshift(error(fault.message));
  }
  const errorsFirst = findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return {
    name: 'check',
    scope: 'on every answer, on junk and on altered answers',
    findings: [...limitFindings(refused), ...limitFindings(errorsFirst)],
  };
}
