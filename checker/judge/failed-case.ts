/**
 * Finds the test case that a wrong answer belongs to, in an input of several.
 *
 * A format tells the cases of an input apart, but not those of an output, nor whether its items are independent cases at
 * all. So the submission is run again: on the first cases, to find the one that prints the wrong line, and on that one
 * alone, which must give the same wrong lines or the right ones. In any doubt, no case is named.
 */
import { FLOAT } from '../../generators/base/tokens.js';
import { contentToString, EMPTY, measureIfCut, readPreview } from '../base/content.js';
import { JudgeError, UsageError } from '../base/errors.js';
import { MIB } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import type { Comparison } from '../problem/check.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import { compare } from '../run/check/compare.js';
import type { Difference } from '../run/check/difference.js';
import { LOOSE_COMPARISON } from '../run/check/find-difference.js';
import type { FailedCase, TestResult } from '../run/result.js';
import type { Submission } from '../run/submission.js';
import { loadTest, releaseTest } from '../testset/test-set.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { type InputCases, splitIntoCases } from './input-cases.js';

/** The input, the answer and each output are held as text. */
const MAX_BYTES = 16 * MIB;
const SEARCH_MS = 3000;
/** In runs of the whole test. The usual five runs on parts of it take less, however slow the submission is. */
const RUNS_ALLOWED = 4;
/** What testlib's `setTestCase` and its standard checkers add to a message. */
const NAMED_CASE = /(?:[([]|, )test case (\d+)[)\]]/;
const CASE_LABEL = /^\s*(?:case|test|scenario|data set)\s*#?\s*\d+/i;

type Finding = Pick<FailedCase, 'passesAlone'> & { readonly index: number };

/** Thrown when a run on some of the cases fails, or the time for the search is up. */
class Inconclusive extends Error {}

function listLines(text: string): string[] {
  return text.split('\n').filter((line) => line.trim() !== '');
}

function isWord(token: string): boolean {
  return token !== '' && !FLOAT.test(token);
}

class CaseSearch {
  readonly #answer: readonly string[];
  /** The index in `#answer` of the first line that the output has wrong. */
  readonly #wrongLine: number;
  readonly #outputs = new Map<number, string[]>([[0, []]]);

  constructor(
    private readonly cases: InputCases,
    answer: string,
    private readonly difference: Difference,
    private readonly comparison: Comparison,
    private readonly run: (input: string) => Promise<string>,
  ) {
    const { expected, got } = difference;
    const earlier = listLines(answer.split('\n', expected.line - 1).join('\n'));
    const continuesLastLine = expected.head.trim() === '' && got.head.trim() !== '';
    this.#answer = listLines(answer);
    this.#wrongLine = earlier.length - Number(continuesLastLine);
  }

  async find(): Promise<Finding | undefined> {
    const index = await this.#findPrintingCase();
    const earlier = await this.#runFirst(index);
    const printed = (await this.#runFirst(index + 1)).slice(earlier.length);
    const expected = this.#answer.slice(earlier.length, earlier.length + printed.length);
    if (!this.#agree(earlier, this.#answer.slice(0, earlier.length))) return undefined;
    if (earlier.length === this.#wrongLine && !this.#startsCase(index)) return undefined;
    if (!(await this.#printsCaseByCase([...earlier, ...printed], index))) return undefined;
    const alone = listLines(await this.run(this.cases.select(index, index + 1)));
    if (this.#agree(alone, printed)) return { index };
    return expected.length > 0 && this.#agree(alone, expected) ? { index, passesAlone: true } : undefined;
  }

  /** The most cases whose output stops short of the wrong line. The first guess is right if all print equally many. */
  async #findPrintingCase(): Promise<number> {
    const guess = Math.floor((this.#wrongLine * this.cases.count) / this.#answer.length);
    const guesses = [guess, guess + 1];
    let low = 0;
    let high = this.cases.count;
    while (high - low > 1) {
      const count = guesses.find((at) => low < at && at < high) ?? (low + high) >> 1;
      if ((await this.#runFirst(count)).length <= this.#wrongLine) low = count;
      else high = count;
    }
    return low;
  }

  /** Whether later cases only add to the output. `start` is the output up to the case at `index`. */
  async #printsCaseByCase(start: readonly string[], index: number): Promise<boolean> {
    const { count } = this.cases;
    const whole = await this.#runFirst(count);
    const startsWhole = (lines: readonly string[]): boolean => lines.every((line, at) => line === whole[at]);
    const isReproduced = start.length > this.#wrongLine && start[this.#wrongLine] !== this.#answer[this.#wrongLine];
    // The output for only a few cases may agree by chance.
    return isReproduced && startsWhole(start) && (2 * index >= count || startsWhole(await this.#runFirst(count >> 1)));
  }

  /** Whether the answer's wrong line starts this case too. If not, it is a line that the case before failed to print. */
  #startsCase(index: number): boolean {
    const { expected, got } = this.difference;
    const linesEach = this.#answer.length / this.cases.count;
    if (index === 0 || expected.head.trim() !== '') return true;
    if (Number.isInteger(linesEach) && this.#wrongLine === index * linesEach) return true;
    return isWord(expected.marked) && isWord(got.marked);
  }

  async #runFirst(count: number): Promise<string[]> {
    const lines = this.#outputs.get(count) ?? listLines(await this.run(this.cases.select(0, count)));
    // The search needs only the last few again.
    if (this.#outputs.size > 3) this.#outputs.delete([...this.#outputs.keys()][1] ?? 0);
    this.#outputs.set(count, lines);
    return lines;
  }

  /** A case has another number when it is run alone. */
  #agree(output: readonly string[], answer: readonly string[]): boolean {
    const join = (lines: readonly string[]): Buffer => Buffer.from(lines.join('\n').replace(CASE_LABEL, ''));
    return compare(join(output), join(answer), this.comparison) === undefined;
  }
}

interface Failure {
  readonly submission: Submission;
  readonly result: TestResult;
  readonly failed: Test;
  readonly tests: readonly Test[];
}

async function searchByRuns(
  { workspace, problem: { check } }: ProblemTools,
  { submission, result: { difference, wallMs } }: Failure,
  test: LoadedTest,
  cases: InputCases,
): Promise<Finding | undefined> {
  if (!difference || difference.mayBeAllowed) return undefined;
  const signal = AbortSignal.timeout(SEARCH_MS + RUNS_ALLOWED * wallMs);
  const run = async (input: string): Promise<string> => {
    const part = { ...test, input: Buffer.from(input) };
    const { facts, decision } = await submission.runner.evaluate(part, { skipsCheck: true, signal });
    const output = decision.verdict === 'AC' && facts.run.output.length <= MAX_BYTES ? facts.run.output : undefined;
    const text = contentToString(output ?? EMPTY);
    workspace.cache.scratch.release(facts.run.output);
    if (!output) throw new Inconclusive();
    return text;
  };
  const comparison = check.kind === 'comparison' ? (test.settings?.comparison ?? check.comparison) : LOOSE_COMPARISON;
  return new CaseSearch(cases, contentToString(test.answer), difference, comparison, run).find();
}

/** For a wrong answer. `notation` replaces the problem's format. */
export async function findFailedCase(
  { workspace, problem }: ProblemTools,
  failure: Failure,
  notation: string | undefined,
): Promise<Pick<TestResult, 'case' | 'cut'> | undefined> {
  const { result, failed, tests } = failure;
  const { difference, message, expected = '' } = result;
  const named = problem.check.kind === 'comparison' ? undefined : NAMED_CASE.exec(message)?.[1];
  const hasSeveralLines = difference && (difference.expected.line > 1 || expected.trim().includes('\n'));
  const isSmall = [failed.input, failed.answer].every((path) => (tryStat(path)?.size ?? 0) <= MAX_BYTES);
  if (!isSmall || (named === undefined && (!hasSeveralLines || difference.mayBeAllowed))) return undefined;
  // It has its own thread, so that a hang in a format can't change another submission's verdict.
  const tools = new ProblemTools(workspace, problem);
  const test = loadTest(failed, workspace.cache.scratch);
  try {
    const answerLines = listLines(contentToString(test.answer)).length;
    const cases = await splitIntoCases(
      tools,
      { failed, tests, text: contentToString(test.input), answerLines },
      notation,
    );
    if (!cases) return undefined;
    const found = named === undefined ? await searchByRuns(tools, failure, test, cases) : { index: Number(named) - 1 };
    if (!found || found.index < 0 || found.index >= cases.count) return undefined;
    const { index, ...rest } = found;
    const { line, text } = cases.get(index);
    const input = Buffer.from(text);
    const bytes = workspace.options.addsPageDetails && measureIfCut(input);
    return {
      case: { number: index + 1, count: cases.count, line, input: readPreview(input), ...rest },
      ...(bytes && { cut: { ...result.cut, case: bytes } }),
    };
  } catch (error) {
    if (error instanceof Inconclusive || error instanceof JudgeError || error instanceof UsageError) return undefined;
    throw error;
  } finally {
    releaseTest(test, workspace.cache.scratch);
    await tools.thread.close();
  }
}
