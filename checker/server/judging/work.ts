import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { JudgeError, UsageError } from '../../errors.js';
import { judge, type JudgeOptions } from '../../judge/judge.js';
import type { TestResult } from '../../judge/result.js';
import type { Problem } from '../../problem/problem.js';
import { type JudgedTest, judgeErrorOf, type Order, type Outcome, type Progress } from './order.js';

const SOURCE_NAME = 'submission';
const INPUT_NAME = 'input';
/** Only so many passed tests, and so many failed ones, keep their texts, which bounds what a result takes on disk. */
const TESTS_WITH_TEXTS = 25;
const REPORT_EVERY_MS = 100;

export interface Assignment {
  readonly order: Order;
  readonly problem: Problem;
  readonly options: Pick<JudgeOptions, 'config' | 'secretFolders'>;
}

/** Makes the function that is given each test in turn. */
function recorder({ stored }: Problem, { input }: Order): (test: TestResult) => JudgedTest {
  const samples = new Set(stored.filter(({ isSample }) => isSample).map(({ name }) => name));
  for (const { name, isSample } of stored) if (!isSample || input !== null) samples.delete(name);
  const counts = { passed: 0, failed: 0 };
  return (test) => {
    const { name, verdict, cpuMs, wallMs, memoryKb, message } = test;
    const keepsTexts = ++counts[verdict === 'AC' ? 'passed' : 'failed'] <= TESTS_WITH_TEXTS;
    return { ...(keepsTexts ? test : { name, verdict, cpuMs, wallMs, memoryKb, message }), isSample: samples.has(name) };
  };
}

function optionsFor({ kind, input }: Order): JudgeOptions {
  if (kind !== 'run') return { shrink: kind === 'shrink' };
  if (input === null) return { samples: true, all: true };
  writeFileSync(INPUT_NAME, input);
  return { input: resolve(INPUT_NAME) };
}

async function outcomeOf(
  { order, problem, options }: Assignment,
  signal: AbortSignal,
  onTest: (test: JudgedTest, total: number) => void,
): Promise<Outcome> {
  writeFileSync(SOURCE_NAME, order.source);
  const all = { ...options, ...optionsFor(order), language: order.language, imports: false, jobs: 1, signal };
  const record = recorder(problem, order);
  let total = 0;
  for await (const event of judge(problem, resolve(SOURCE_NAME), all)) {
    if (event.type === 'test' && order.kind === 'verdict') onTest(record(event.test), (total = event.total));
    if (event.type !== 'result') continue;
    const { verdict, message, score, maxScore, groups, counterexample } = event.result;
    const tests = order.kind === 'shrink' ? [] : event.result.tests.map(recorder(problem, order));
    return { verdict, message, score, maxScore, groups, counterexample, total, tests };
  }
  throw new JudgeError('the judging ended with no result');
}

/** Carries out one order in the working folder, which must be this process's alone. Throws if it is worth another try. */
export async function work(
  assignment: Assignment,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Outcome> {
  const unsent: JudgedTest[] = [];
  let timer: NodeJS.Timeout | undefined;
  try {
    return await outcomeOf(assignment, signal, (test, total) => {
      if (unsent.push(test) === 1)
        timer = setTimeout(() => onProgress({ total, tests: unsent.splice(0) }), REPORT_EVERY_MS);
    });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const badInput = assignment.order.input !== null && new RegExp(`^${INPUT_NAME}[ :]`).test(error.message);
    return { ...judgeErrorOf(error.message), badInput };
  } finally {
    clearTimeout(timer);
  }
}
