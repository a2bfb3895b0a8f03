/** Filters a judging's result for a caller. Every `Outcome` passes through these pure functions before it is sent. */
import { KIB } from '../../base/limits.js';
import { msg, type Translate } from '../../i18n/message.js';
import type { Limits } from '../../problem/limits.js';
import type { Run, Submission, TestView } from '../api/index.js';
import { SECOND } from '../base/time.js';
import type { JudgedTest, Outcome } from '../judging/request.js';
import { wordOutcome, wordTest } from './wording.js';

export interface Visibility {
  readonly guarded: boolean;
  readonly isAdmin: boolean;
  /** OI rules hide every test but the samples. */
  readonly samplesOnly: boolean;
  /** The names of the tests that are samples now. */
  readonly samples: ReadonlySet<string>;
  /** Set if time and memory must be rounded. */
  readonly limits: Limits | undefined;
  readonly translate: Translate;
}

type ShownOutcome = Omit<Outcome, 'verdict'> & { readonly verdict: Outcome['verdict'] | null };

type Usage = Pick<TestView, 'cpuMs' | 'memoryKb'>;

const ROUNDING_STEPS = 10;

/** Shown to contestants instead of the cause of a JE, which may quote the problem's code or the server's paths. */
const JUDGE_ERROR = msg(
  'The judge or the problem is at fault, and the organisers have been told. It costs you nothing.',
);

function roundUp(value: number, limit: number): number {
  const steps = Math.max(1, Math.ceil((value * ROUNDING_STEPS) / limit));
  return Math.ceil((steps * limit) / ROUNDING_STEPS);
}

/** A program controls its own time and memory use, so exact figures would let it leak a secret input. */
export function roundUsage({ cpuMs, memoryKb }: Usage, { timeSeconds, memoryMib }: Limits): Usage {
  return {
    cpuMs: roundUp(cpuMs, Math.max(1, Math.round(timeSeconds * SECOND))),
    memoryKb: roundUp(memoryKb, memoryMib * KIB),
  };
}

/** A test may have been made secret since it was judged, or replaced by a sample of the same name. */
function isStillSample({ name, isSample }: Pick<JudgedTest, 'name' | 'isSample'>, { samples }: Visibility): boolean {
  return isSample && samples.has(name);
}

function toTestView(test: JudgedTest, index: number, visibility: Visibility): TestView {
  const { guarded, isAdmin, limits } = visibility;
  const { isSample, ...whole } = test;
  const { cpuMs, memoryKb } = limits ? roundUsage(test, limits) : test;
  // Wall time is hidden too, because a program could control it by sleeping.
  const usage = { cpuMs, memoryKb, wallMs: limits ? cpuMs : test.wallMs };
  const isSecret = guarded && !isStillSample({ name: test.name, isSample }, visibility);
  if (!isSecret && (isAdmin || test.verdict !== 'JE')) return { ...whole, ...usage };
  // A sample's name may be a number too.
  const number = visibility.samples.has(String(index + 1)) ? `#${index + 1}` : String(index + 1);
  return { name: isSecret ? number : test.name, verdict: test.verdict, ...usage, message: '' };
}

/** For the tests of a judging in progress. `from` is the index of `tests[0]` among all its tests. */
export function toTestViews(tests: readonly JudgedTest[], visibility: Visibility, from = 0): TestView[] {
  return tests.map((test, index) => toTestView(wordTest(test, visibility.translate), from + index, visibility));
}

function getVisibleMessage({ verdict, message, tests }: ShownOutcome, visibility: Visibility): string {
  const { guarded, isAdmin, translate } = visibility;
  if (verdict === 'JE' && !isAdmin) return translate(JUDGE_ERROR);
  if (!guarded || verdict === 'CE') return message;
  const failed = tests.find((test) => test.verdict !== 'AC');
  return failed && isStillSample(failed, visibility) ? failed.message : '';
}

/** The outcome as it would be if the problem had only its samples. Its verdict is null if they pass. */
export function keepSamples(outcome: Outcome, visibility: Visibility): ShownOutcome {
  const tests = outcome.tests.filter((test) => isStillSample(test, visibility));
  const failed = outcome.verdict === 'CE' ? outcome : tests.find(({ verdict }) => verdict !== 'AC');
  return {
    verdict: failed?.verdict ?? null,
    message: failed?.message ?? '',
    score: null,
    total: tests.length,
    tests,
    counterexample: null,
  };
}

export function toOutcomeView(
  stored: Outcome,
  visibility: Visibility,
): Pick<Submission, 'message' | 'tests' | 'totalTests' | 'groups'> {
  const worded = wordOutcome(stored, visibility.translate);
  const outcome = visibility.samplesOnly ? keepSamples(worded, visibility) : worded;
  return {
    message: getVisibleMessage(outcome, visibility),
    tests: outcome.tests.map((test, index) => toTestView(test, index, visibility)),
    totalTests: outcome.total,
    groups: [...(outcome.groups ?? [])],
  };
}

export function toRunView(stored: Outcome, visibility: Visibility): Pick<Run, 'verdict' | 'message' | 'tests'> {
  const { verdict, message, tests, ownInput } = wordOutcome(stored, visibility.translate);
  if (ownInput === 'invalid') return { verdict: null, message, tests: [] };
  const [test] = tests;
  const isUnjudged = ownInput && (visibility.guarded || (ownInput === 'unanswered' && verdict === 'AC'));
  // A run reads no secret test, so its figures are exact.
  if (!isUnjudged || !test || verdict === 'JE')
    return { verdict, ...toOutcomeView(stored, { ...visibility, limits: undefined }) };
  // Show the caller's own input and output, but not AC or WA, which would let them query the reference for answers.
  const { name, cpuMs, wallMs, memoryKb, stderr, input, got } = test;
  const cut = test.cut && { input: test.cut.input, got: test.cut.got, stderr: test.cut.stderr };
  const shown = verdict === 'AC' || verdict === 'WA' ? { verdict: null, message: '' } : { verdict, message };
  return { ...shown, tests: [{ ...shown, name, cpuMs, wallMs, memoryKb, stderr, input, got, cut }] };
}
