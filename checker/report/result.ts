/** Formats a submission's result for the terminal. */
import { spellInvisible } from '../../generators/base/tokens.js';
import { KIB } from '../base/limits.js';
import type { Result } from '../judge/result.js';
import type { TestResult } from '../run/result.js';
import { CUSTOM_TEST_NAME } from '../testset/custom-input.js';
import { differenceLines, failedCaseLines } from './difference.js';
import { formatLabelled, LABEL_WIDTH } from './labelled.js';
import { groupLines, scoreOf } from './score.js';
import { sideBySide } from './side-by-side.js';
import { paintVerdict, type Style, VERDICT_WORDS } from './style.js';
import { clip, clipMiddle, excerpt, excerptBothEnds, indent, oneLine, pluralize, printable, table } from './text.js';

const MAX_FULLY_LISTED_TESTS = 10;
const PREVIEW_LINES = 6;
const COMPILER_LINES = 40;

function formatMebibytes(memoryKb: number): string {
  return `${(memoryKb / KIB).toFixed(1)} MiB`;
}

export function findPeak(tests: readonly TestResult[], field: 'cpuMs' | 'memoryKb'): number {
  return tests.reduce((max, test) => Math.max(max, test[field]), 0);
}

export function passedCount({ tests }: Result): number {
  return tests.filter(({ verdict }) => verdict === 'AC').length;
}

export function firstFailure({ tests }: Result): TestResult | undefined {
  return tests.find(({ verdict }) => verdict !== 'AC');
}

export function preview(label: string, text: string | undefined, style: Style, lines = PREVIEW_LINES): string[] {
  return text === undefined
    ? []
    : formatLabelled(label, excerpt(spellInvisible(text), lines, style.width - LABEL_WIDTH - 2), style);
}

/** Like `preview`, but keeps the last lines and the end of each line, which often matter in a shrunk input. */
export function previewBothEnds(label: string, text: string, style: Style): string[] {
  const lines = excerptBothEnds(spellInvisible(text), PREVIEW_LINES, Infinity).map((line) =>
    clipMiddle(line, style.width - LABEL_WIDTH - 2),
  );
  return formatLabelled(label, lines, style);
}

export function stderrLines({ stderr }: { readonly stderr?: string | undefined }, style: Style): string[] {
  return stderr === undefined
    ? []
    : formatLabelled('stderr', excerptBothEnds(stderr, PREVIEW_LINES, style.width - LABEL_WIDTH - 2), style);
}

/** The output for a custom input is shown in full, since the user ran it to see that. */
function textLines({ name, input, expected, got, difference, case: failedCase }: TestResult, style: Style): string[] {
  const isCustom = name === CUSTOM_TEST_NAME;
  const lines = isCustom ? Infinity : PREVIEW_LINES;
  const fitsBeside = isCustom && expected !== undefined && got !== undefined && sideBySide(expected, got, style);
  const marked = isCustom ? undefined : differenceLines(difference, style);
  return [
    ...(failedCase ? failedCaseLines(failedCase, style) : preview('input', input, style)),
    ...(fitsBeside ||
      (marked ?? [...preview('expected', expected, style, lines), ...preview('output', got, style, lines)])),
  ];
}

export function failureLines(test: TestResult, style: Style): string[] {
  return [
    ...printable(spellInvisible(test.message)).split('\n'),
    ...(test.catches === undefined ? [] : [`This test is aimed at: ${oneLine(test.catches)}.`]),
    '',
    ...textLines(test, style),
    ...preview('dialogue', test.dialogue, style, 2 * PREVIEW_LINES),
    ...stderrLines(test, style),
  ];
}

/** Lists every test if there are few, or else the failed ones if there are several. */
function testLines({ tests }: Result, style: Style): string[] {
  const listed = tests.length <= MAX_FULLY_LISTED_TESTS ? tests : tests.filter(({ verdict }) => verdict !== 'AC');
  const failures = listed.filter(({ verdict }) => verdict !== 'AC').length;
  if (listed.length < 2 || (failures === 1 && tests.at(-1)?.verdict !== 'AC')) return [];
  const rows = listed.map(({ verdict, name, cpuMs, memoryKb, message }) => [
    paintVerdict(verdict, style),
    oneLine(name),
    `${cpuMs} ms`,
    formatMebibytes(memoryKb),
    clip(oneLine(message), Math.max(20, style.width - 60)),
  ]);
  return ['', ...table(rows, [2, 3])];
}

function summarize(result: Result): string {
  const { tests, verdict } = result;
  const failed = firstFailure(result);
  if (failed) return `${VERDICT_WORDS[verdict]} on test ${oneLine(failed.name)}`;
  if (verdict !== 'AC') return VERDICT_WORDS[verdict];
  const [only] = tests;
  if (only?.got !== undefined) {
    const usage = `in ${only.cpuMs} ms and ${formatMebibytes(only.memoryKb)}`;
    return only.expected === undefined
      ? `ran ${usage}, with no reference answer to compare with`
      : `accepted on your input, ${usage}`;
  }
  return `accepted on ${pluralize(tests.length, 'test')}, in at most ${findPeak(tests, 'cpuMs')} ms and ${formatMebibytes(findPeak(tests, 'memoryKb'))}`;
}

/** A compiler's message, or the cause of a judge error. */
export function messageLines(message: string, style: Style): string[] {
  return excerpt(message, COMPILER_LINES, 4 * style.width);
}

function detailLines(result: Result, style: Style): string[] {
  const failed = firstFailure(result);
  if (failed) return [...failureLines(failed, style), ...testLines(result, style)];
  if (result.verdict !== 'AC') return messageLines(result.message, style);
  const withStderr = result.tests.find(({ stderr }) => stderr !== undefined);
  const unchecked = result.tests.filter((test) => test.unchecked);
  return [
    ...result.tests.flatMap((test) => (test.got === undefined ? [] : textLines(test, style))),
    ...testLines(result, style).slice(1),
    ...unchecked
      .slice(0, 1)
      .map(
        ({ name }) =>
          `With the sanitizers it did not finish ${pluralize(unchecked.length, 'test')}, such as ${oneLine(name)}.`,
      ),
    ...(withStderr ? [`On test ${oneLine(withStderr.name)}:`, ...stderrLines(withStderr, style)] : []),
  ];
}

/** Where it bears on the verdict, says that the language has a time limit of its own. */
export function timeFactorLines({
  verdict,
  language,
  timeFactor,
}: Pick<Result, 'verdict' | 'language' | 'timeFactor'>): string[] {
  const isRelevant = timeFactor !== undefined && (verdict === 'AC' || verdict === 'TLE');
  return isRelevant ? [`The time limit for ${oneLine(language)} is ${timeFactor} times the problem's.`] : [];
}

/** One submission's verdict, with the details that explain it. */
export function resultLines(result: Result, style: Style): string[] {
  return [
    `${paintVerdict(result.verdict, style)}  ${style.paint.bold(oneLine(result.submission))}: ${[...scoreOf(result).map((score) => `${score} points`), summarize(result)].join(', ')}`,
    ...indent(
      [groupLines(result, style), [...timeFactorLines(result), ...detailLines(result, style)]]
        .filter((lines) => lines.length > 0)
        .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines)),
    ),
  ];
}

/** A row for each submission. */
export function resultTable(results: readonly Result[], style: Style): string[] {
  const rows = results.map((result) => {
    const { submission, language, verdict, tests } = result;
    const passed = passedCount(result);
    const usage =
      tests.length > 0
        ? [`${passed}`, `${findPeak(tests, 'cpuMs')} ms`, formatMebibytes(findPeak(tests, 'memoryKb'))]
        : ['', '', ''];
    return [
      oneLine(submission),
      oneLine(language),
      [paintVerdict(verdict, style), ...scoreOf(result)].join(' '),
      ...usage,
      oneLine(firstFailure(result)?.name ?? ''),
    ];
  });
  const heading = ['submission', 'language', 'verdict', 'passed', 'time', 'memory', 'first failure'].map(
    style.paint.dim,
  );
  return table([heading, ...rows], [3, 4, 5]);
}
