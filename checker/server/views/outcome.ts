/** What a caller is shown of a judging. Nothing reaches a contestant from an `Outcome` but through here. Pure. */
import { KIB } from '../../base/limits.js';
import type { Limits } from '../../problem/problem.js';
import type { Run, Submission, Test } from '../api/index.js';
import type { JudgedTest, Outcome } from '../judging/order.js';
import { SECOND } from '../time.js';

export interface Sight {
  readonly guarded: boolean;
  readonly isAdmin: boolean;
  /** Given where time and memory are to be rounded. */
  readonly limits: Limits | undefined;
}

type Usage = Pick<Test, 'cpuMs' | 'memoryKb'>;

const STEPS_TO_A_LIMIT = 10;

/** The cause of a JE may quote the problem's code or the server's paths. */
const JUDGE_ERROR = 'The judge or the problem is at fault, and the organisers have been told. It costs you nothing.';

function roundUp(value: number, limit: number): number {
  const steps = Math.max(1, Math.ceil((value * STEPS_TO_A_LIMIT) / limit));
  return Math.ceil((steps * limit) / STEPS_TO_A_LIMIT);
}

/** A program chooses how much time and memory it takes, so exact figures could spell out a secret input. */
export function roundUsage({ cpuMs, memoryKb }: Usage, { timeSeconds, memoryMib }: Limits): Usage {
  return {
    cpuMs: roundUp(cpuMs, Math.max(1, Math.round(timeSeconds * SECOND))),
    memoryKb: roundUp(memoryKb, memoryMib * KIB),
  };
}

function testView(test: JudgedTest, index: number, { guarded, isAdmin, limits }: Sight): Test {
  const { isSample, ...whole } = test;
  const { cpuMs, memoryKb } = limits ? roundUsage(test, limits) : test;
  // By sleeping, a program would have a third figure to choose.
  const usage = { cpuMs, memoryKb, wallMs: limits ? cpuMs : test.wallMs };
  const isSecret = guarded && !isSample;
  if (!isSecret && (isAdmin || test.verdict !== 'JE')) return { ...whole, ...usage };
  return { name: isSecret ? String(index + 1) : test.name, verdict: test.verdict, ...usage, message: '' };
}

/** `from` is the index of the first among all the judging's tests. */
export function testsView(tests: readonly JudgedTest[], sight: Sight, from = 0): Test[] {
  return tests.map((test, index) => testView(test, from + index, sight));
}

function messageView({ verdict, message, tests }: Outcome, { guarded, isAdmin }: Sight): string {
  if (verdict === 'JE' && !isAdmin) return JUDGE_ERROR;
  if (!guarded || verdict === 'CE') return message;
  const failed = tests.find((test) => test.verdict !== 'AC');
  return failed?.isSample ? failed.message : '';
}

export function outcomeView(
  outcome: Outcome,
  sight: Sight,
): Pick<Submission, 'message' | 'tests' | 'totalTests' | 'groups'> {
  return {
    message: messageView(outcome, sight),
    tests: testsView(outcome.tests, sight),
    totalTests: outcome.total,
    groups: [...(outcome.groups ?? [])],
  };
}

export function runView(outcome: Outcome, sight: Sight): Pick<Run, 'verdict' | 'message' | 'tests'> {
  const { verdict, message, tests, ownInput } = outcome;
  if (ownInput === 'invalid') return { verdict: null, message, tests: [] };
  const [test] = tests;
  const isUnjudged = ownInput && (sight.guarded || (ownInput === 'unanswered' && verdict === 'AC'));
  // A run reads no secret test, so its figures are exact.
  if (!isUnjudged || !test || verdict === 'JE')
    return { verdict, ...outcomeView(outcome, { ...sight, limits: undefined }) };
  // The input and the output are the caller's own. Whether that is right would make the reference an oracle.
  const { name, cpuMs, wallMs, memoryKb, stderr, input, got } = test;
  const shown = verdict === 'AC' || verdict === 'WA' ? { verdict: null, message: '' } : { verdict, message };
  return { ...shown, tests: [{ ...shown, name, cpuMs, wallMs, memoryKb, stderr, input, got }] };
}
