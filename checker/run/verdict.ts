/** The one place where a test gets its verdict. Nothing here runs a program or reads a file. */
import { joinSentences, type Message, msg } from '../i18n/message.js';
import type { TestScoring } from '../problem/scoring.js';
import { type CrashHint, withCrashHint } from '../program/crash-hints.js';
import { explainEnd, formatMebibytes } from '../sandbox/describe.js';
import type { Run, RunLimits } from '../sandbox/run.js';
import { NEXT_PASS } from '../tools/protocols/icpc.js';
import type { CheckResult } from '../tools/protocols/protocol.js';
import type { Facts, Pass, Usage } from './facts.js';
import type { InteractorOutcome } from './interaction/interaction.js';
import type { Verdict } from './result.js';
import { computeAcceptedScore, isBelowFullMarks } from './test-score.js';

export interface Failure {
  readonly verdict: Verdict;
  readonly message: Message;
}

export interface Decision extends Failure {
  readonly score?: number | undefined;
}

/** What a submission is held to on one test. */
export interface Rules {
  readonly limits: RunLimits;
  readonly outputBytes: number;
  readonly countsStderr?: boolean | undefined;
  readonly scoring?: TestScoring | undefined;
  /** What the submission's runtime prints when it runs out of memory. */
  readonly outOfMemory?: RegExp | undefined;
  readonly crashHints: readonly CrashHint[];
}

const ACCEPTED: Decision = { verdict: 'AC', message: '' };

const VERDICT_AT_LIMIT: Readonly<Record<NonNullable<Run['stop']>, Verdict>> = {
  cpu: 'TLE',
  wall: 'TLE',
  memory: 'MLE',
  output: 'OLE',
  disk: 'OLE',
  threads: 'RTE',
};

const WRITE_HINT = msg(
  'It had tried to create or write a file, which failed: a submission may write no files, so tmpfile() and fopen(name, "w") give NULL. Keep the data in memory, and print to stdout',
);
const FLUSH_HINT = msg('It was waiting, not computing: does it end each line and flush its output?');

export function decideVerdict(facts: Facts, rules: Rules): Decision {
  const failure = findFailure(facts, rules);
  return applyScoring(facts.pass ? applyPassRules(failure, facts.pass) : failure, facts, rules.scoring);
}

/** The first thing that is wrong, going by the facts so far. If there is none, the test goes on to its next stage. */
export function findFailure({ run, interactor, missingOutput, checker }: Facts, rules: Rules): Failure | undefined {
  const failure = interactor ? findInteractionFailure(run, interactor, rules) : findRunFailure(run, rules);
  if (failure) return failure;
  if (missingOutput !== undefined) return { verdict: 'WA', message: missingOutput };
  if (!checker) return undefined;
  if ('fault' in checker) return { verdict: 'JE', message: checker.fault };
  return checker.rejection === undefined ? undefined : { verdict: 'WA', message: checker.reason ?? checker.rejection };
}

/** For a run that ended by itself. */
function findExceededLimit(run: Run, rules: Rules, crashed: boolean): Run['stop'] {
  const { limits, outputBytes, countsStderr, outOfMemory } = rules;
  if (run.memoryKb > limits.memoryKb || (crashed && outOfMemory?.test(run.stderr.toString()))) return 'memory';
  if (run.cpuMs > limits.cpuMs) return 'cpu';
  if (run.wallMs > limits.wallMs) return 'wall';
  return run.outputLength + (countsStderr ? run.stderrLength : 0) > outputBytes ? 'output' : undefined;
}

function describeFailedRun(run: Run, stop: Run['stop'], { limits, outputBytes }: Rules): Message {
  if (stop === 'memory' && run.memoryKb <= limits.memoryKb) return msg('ran out of memory');
  // A submission's files share the output limit.
  if (stop === 'disk') return msg('wrote more than {size}', { size: formatMebibytes(outputBytes) });
  return explainEnd({ ...run, stop }, limits, outputBytes);
}

/** The limit at which the run was killed, or else MLE, TLE, OLE and RTE in that order. */
function findRunFailure(run: Run, rules: Rules): Failure | undefined {
  const crashed = run.signal !== 0 || run.exitStatus !== 0;
  const stop = run.stop ?? findExceededLimit(run, rules, crashed);
  if (stop === undefined && !crashed) return undefined;
  const verdict = stop ? VERDICT_AT_LIMIT[stop] : 'RTE';
  const message = msg('the program {ending}', { ending: describeFailedRun(run, stop, rules) });
  if (stop) return { verdict, message };
  return {
    verdict,
    message: run.writeRefused ? joinSentences(message, WRITE_HINT) : withCrashHint(message, rules.crashHints, run),
  };
}

/** Whether a run slept or was blocked for most of its time. */
export function wasWaiting({ cpuMs, wallMs }: Usage): boolean {
  return 10 * cpuMs < wallMs;
}

/** An interactor that rejected first gives WA, whatever the submission did afterwards. */
function findInteractionFailure(run: Run, interactor: InteractorOutcome, rules: Rules): Failure | undefined {
  if ('fault' in interactor) return { verdict: 'JE', message: interactor.fault };
  const { rejection, outputLength = 0, endedFirst, sawEnd } = interactor;
  if (outputLength > rules.outputBytes) return findRunFailure({ ...run, stop: 'output' }, rules);
  const rejected: Failure | undefined = rejection === undefined ? undefined : { verdict: 'WA', message: rejection };
  // A module reports whether it reached the end of the output, which settles a race between a wrong move and a crash.
  if (rejected && (endedFirst || (sawEnd === false && run.stop === undefined))) return rejected;
  const failure = findRunFailure(run, rules);
  if (!failure) return rejected;
  return run.stop === 'wall' && wasWaiting(run)
    ? { ...failure, message: joinSentences(failure.message, FLUSH_HINT) }
    : failure;
}

function applyPassRules(failure: Failure | undefined, { number, requestsNext }: Pass): Failure | undefined {
  if (requestsNext && failure?.verdict === 'WA')
    return { verdict: 'JE', message: `the validator rejected, yet wrote ${NEXT_PASS}` };
  if (failure) return { ...failure, message: msg('pass {number}: {reason}', { number, reason: failure.message }) };
  return requestsNext ? { verdict: 'JE', message: `the validator asked for more than ${number} passes` } : undefined;
}

/** The points and the feedback that the checker reported, or else the interactor. */
export function findReport({ checker, interactor }: Facts): Pick<CheckResult, 'points' | 'feedback'> {
  const ofInteractor = interactor && !('fault' in interactor) ? interactor : undefined;
  if (!checker || 'fault' in checker) return ofInteractor ?? {};
  return ofInteractor ? { points: checker.points ?? ofInteractor.points, feedback: checker.feedback } : checker;
}

/** Turns the reported points into the test's score. `scoring` is undefined in a pass-fail problem. */
function applyScoring(failure: Failure | undefined, facts: Facts, scoring: TestScoring | undefined): Decision {
  const { points, feedback = '' } = findReport(facts);
  if (!scoring && (failure || !points)) return failure ?? ACCEPTED;
  if (failure) {
    // Many legacy validators write the score that a rejection gets anyway.
    const isContradictory = points && points.value !== scoring?.rejected && scoring?.checkerScore !== 'ignored';
    if (isContradictory && failure.verdict === 'WA')
      return { verdict: 'JE', message: 'the check rejected, yet named a score' };
    return { ...failure, score: scoring?.rejected ?? 0 };
  }
  const score = computeAcceptedScore(points, scoring);
  if (typeof score === 'string') return { verdict: 'JE', message: `the check ${score}` };
  return isBelowFullMarks(points, scoring) ? { verdict: 'WA', message: feedback, score } : { ...ACCEPTED, score };
}
