/** What a judging process does. */
import { writeFileSync } from 'node:fs';
import { JudgeError, errorMessage, UsageError } from '../../base/errors.js';
import { judge, type JudgeOptions } from '../../api/judge.js';
import type { TestResult } from '../../judge/result.js';
import { deriveTimeLimit } from '../../judge/time-limit.js';
import { ProblemTools } from '../../tools/problem-tools.js';
import { loadProblem } from '../../readers/load.js';
import type { Problem } from '../../problem/problem.js';
import { withWorkspace, type WorkspaceOptions } from '../../program/workspace.js';
import { type JudgedTest, judgeErrorOf, type Order, type Outcome, type Place, type Progress } from './order.js';
import { listModules, locateProblem } from './place.js';

const SOURCE_NAME = 'submission';
const INPUT_NAME = 'input';
/** Only so many passed tests, and so many failed ones, keep their texts, which bounds what a result takes on disk. */
const TESTS_WITH_TEXTS = 25;
const REPORT_EVERY_MS = 100;

/** It has no way to turn the sandbox off. */
export type Confinement = Pick<WorkspaceOptions, 'config' | 'secretFolders'>;

export interface Assignment {
  readonly order: Order;
  readonly place: Place;
  readonly confinement: Confinement;
  /** How many the machine has. */
  readonly jobs: number;
}

/** How the work is ended and held back from outside. */
type Controls = Pick<WorkspaceOptions, 'signal' | 'gate'>;

/** Makes the function that is given each test in turn. */
function recorder({ stored, scripted = [] }: Problem, { input }: Order): (test: TestResult) => JudgedTest {
  const tests = [...stored, ...scripted];
  const samples = new Set(tests.filter(({ isSample }) => isSample).map(({ name }) => name));
  for (const { name, isSample } of tests) if (!isSample || input !== null) samples.delete(name);
  const counts = { passed: 0, failed: 0 };
  return (test) => {
    const { name, verdict, cpuMs, wallMs, memoryKb, message, score } = test;
    const keepsTexts = ++counts[verdict === 'AC' ? 'passed' : 'failed'] <= TESTS_WITH_TEXTS;
    const bare = { name, verdict, cpuMs, wallMs, memoryKb, message, score };
    return { ...(keepsTexts ? test : bare), isSample: samples.has(name) };
  };
}

function optionsFor({ kind, input }: Order): JudgeOptions {
  if (kind !== 'run') return { shrink: kind === 'shrink' };
  if (input === null) return { samples: true, all: true };
  writeFileSync(INPUT_NAME, input);
  return { input: INPUT_NAME };
}

async function outcomeOf(
  { order, place, confinement }: Assignment,
  controls: Controls,
  onTest: (test: JudgedTest, total: number) => void,
): Promise<Outcome> {
  const problem = await loadProblem(await locateProblem(place));
  writeFileSync(SOURCE_NAME, order.source);
  const options: JudgeOptions = {
    ...{ ...confinement, ...optionsFor(order), language: order.language, timeLimit: place.timeLimit },
    ...{ imports: false, jobs: 1, ...controls },
  };
  const record = recorder(problem, order);
  let total = 0;
  for await (const event of judge(problem, SOURCE_NAME, options)) {
    if (event.type === 'test' && order.kind === 'verdict') onTest(record(event.test), (total = event.total));
    if (event.type !== 'result') continue;
    const { verdict, message, score, maxScore, groups, counterexample } = event.result;
    const tests = order.kind === 'shrink' ? [] : event.result.tests.map(recorder(problem, order));
    const ownInput = order.input === null ? undefined : problem.reference === undefined ? 'unanswered' : 'answered';
    return { verdict, message, score, maxScore, groups, counterexample, total, tests, ownInput };
  }
  throw new JudgeError('the judging ended with no result');
}

/** Carries out one order in the working folder, which must be this process's alone. Throws if it is worth another try. */
export async function work(
  assignment: Assignment,
  controls: Controls,
  onProgress: (progress: Progress) => void,
): Promise<Outcome> {
  const unsent: JudgedTest[] = [];
  let timer: NodeJS.Timeout | undefined;
  try {
    return await outcomeOf(assignment, controls, (test, total) => {
      if (unsent.push(test) === 1)
        timer = setTimeout(() => onProgress({ total, tests: unsent.splice(0) }), REPORT_EVERY_MS);
    });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const isInvalid = assignment.order.input !== null && new RegExp(`^${INPUT_NAME}[ :]`).test(error.message);
    return { ...judgeErrorOf(error.message), ownInput: isInvalid ? 'invalid' : undefined };
  } finally {
    clearTimeout(timer);
  }
}

/** Loads a problem, checks that its TypeScript finds all that it imports, and derives its time limit if it gives none. */
export async function readTimed(path: string, options: WorkspaceOptions): Promise<Problem> {
  const problem = await loadProblem(path);
  return withWorkspace(options, [problem.folder], async (workspace) => {
    const code = new ProblemTools(workspace, problem);
    await Promise.all(listModules(problem).map((module) => code.bundle(module))).catch((error: unknown) => {
      throw new UsageError(
        `${errorMessage(error)}\nOn a server, all that a problem imports must be in its folder, or linked there.`,
      );
    });
    return (await deriveTimeLimit(code, () => undefined)).problem;
  }).catch((error: unknown) => {
    // An archive's files lie in the cache, which means nothing to its owner.
    throw new UsageError(errorMessage(error).replaceAll(problem.folder, () => path));
  });
}
