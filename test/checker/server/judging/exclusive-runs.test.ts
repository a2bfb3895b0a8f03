import { expect, test, type TestContext, vi } from 'vitest';
import { JudgeProcessPool } from '../../../../checker/server/judging/process-pool.js';
import { JudgeProcess } from '../../../../checker/server/judging/judge-process.js';
import { data, icpcPackage } from '../../../support/packages.js';
import { cSource } from '../../../support/programs.js';
import { LONG_WAIT } from '../../../support/server.js';

const specOf = (seconds: number, more = '') =>
  `problem_format_version: 2025-09\nlimits: {time_limit: ${seconds}}\n${more}`;
const testsOf = (count: number) =>
  data(Object.fromEntries(Array.from({ length: count }, (_, at) => [`secret/${at}`, 42])));

const ONE_TEST = icpcPackage(specOf(1), testsOf(1));
const MANY_TESTS = icpcPackage(specOf(30), testsOf(25));
const MANY_DIALOGUES = icpcPackage(specOf(30, 'type: interactive\n'), testsOf(25), {
  'output_validator/a.c': cSource('int n; puts("42"); fflush(stdout); return scanf("%d", &n) == 1 ? 42 : 43;'),
});

/** A C program that prints the time in ms to stderr before and after `work`, and then runs `rest`. */
function withTimestamps(work: string, rest: string) {
  const now = `{ struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t);
    fprintf(stderr, "%ld ", t.tv_sec * 1000 + t.tv_nsec / 1000000); }`;
  return `#include <signal.h>\n#include <time.h>\n${cSource(`${now} ${work}; ${now} ${rest};`)}`;
}

const spin = (ms: number) => `while (clock() < ${ms} * (CLOCKS_PER_SEC / 1000))`;
const NEAR_LIMIT = withTimestamps(spin(1030), 'puts("42")');
const KILLED = withTimestamps(spin(500), 'raise(SIGTERM)');
const sleeping = (ms: number) => withTimestamps(`int n; scanf("%d", &n); usleep(${ms} * 1000)`, 'puts("42")');

function createJudge({ onTestFinished }: TestContext) {
  const pool = new JudgeProcessPool({}, 8);
  onTestFinished(() => pool.close());
  return (path: string, source: string) => {
    const stop = new AbortController();
    const onProgress = vi.fn();
    const request = { kind: 'verdict', problem: 'a', language: 'c', source, input: null } as const;
    const report = pool.judge(request, { getLocation: () => ({ path }), signal: stop.signal, onProgress });
    return { report, stop, hasBegun: () => vi.waitUntil(() => onProgress.mock.calls.length > 0, LONG_WAIT) };
  };
}

async function readSpans({ report }, verdict: string): Promise<number[][]> {
  const { outcome } = await report;
  expect(outcome).toMatchObject({ verdict });
  return outcome.tests.map(({ stderr }) => stderr.trim().split(' ').map(Number));
}

const overlapping = (spans: number[][], [from, to]: number[]) =>
  spans.filter(([start, end]) => start < to && from < end);

test.concurrent.for([
  ['just over its limit', NEAR_LIMIT, 'TLE'],
  ['by a signal that may come from outside', KILLED, 'RTE'],
])('a run that ends %s is repeated while the other jobs are paused', async ([, source, verdict], context) => {
  const judge = createJudge(context);
  const others = [judge(MANY_TESTS, sleeping(400)), judge(MANY_DIALOGUES, sleeping(400))];
  await Promise.all(others.map(({ hasBegun }) => hasBegun()));
  const [again] = await readSpans(judge(ONE_TEST, source), verdict);
  for (const other of others) expect(overlapping(await readSpans(other, 'AC'), again)).toEqual([]);
});

test('exclusive runs happen one at a time, with a gap after each', async (context) => {
  const judge = createJudge(context);
  const jobs = [1, 2, 3].map(() => judge(ONE_TEST, NEAR_LIMIT));
  const spans = (await Promise.all(jobs.map((job) => readSpans(job, 'TLE')))).flat().sort(([a], [b]) => a - b);
  for (const at of [1, 2]) {
    const [[start, end], [next]] = spans.slice(at - 1);
    expect(next - end).toBeGreaterThan((end - start) / 2);
  }
});

test.for(['paused', 'alone'])('a job that is aborted while %s blocks no other', async (mode, context) => {
  const judge = createJudge(context);
  const other = judge(MANY_TESTS, sleeping(200));
  await other.hasBegun();
  const lone = judge(ONE_TEST, NEAR_LIMIT);
  const { pause } = JudgeProcess.prototype;
  const spy = vi.spyOn(JudgeProcess.prototype, 'pause').mockImplementation(function (this: JudgeProcess, gate) {
    if (gate === mode) queueMicrotask(() => lone.stop.abort());
    return pause.call(this, gate);
  });
  context.onTestFinished(() => spy.mockRestore());
  expect(await lone.report).toEqual({ type: 'release' });
  expect(await readSpans(other, 'AC')).toHaveLength(25);
});
